#pragma once

#include <string>
#include <variant>
#include <vector>

#include "widrow/core/index.h"

namespace widrow {

// A figure is data: what to show, and nothing of colours, sizes or markup. All text is plain text.

struct Axis {
  /// A percent axis takes shares, from 0 to 1. A date is in seconds since 1970.
  enum class Scale { linear, log, count, percent, date };

  std::string label;
  Scale scale = Scale::linear;
  /// If there are any, position i is category i. On a vertical axis the first is at the top.
  std::vector<std::string> categories;
  /// Values that the axis must reach, besides those of the data.
  std::vector<double> reaches;
};

struct Series {
  enum class Mark {
    points,       ///< Any number: a crowd is thinned, and its outliers are kept.
    line,         ///< Broken where a value is missing. Any length.
    marked_line,  ///< A line with a symbol at each point.
    symbols,      ///< The symbols alone, for a few points.
    band,         ///< Fills from `y` to `y_end`.
    bars,         ///< Each runs from zero to x, at height y.
    columns,      ///< Each runs from zero to y, at place x. They touch, as in a histogram.
    guide,        ///< A dashed line to compare with. It does not widen the axes.
    rug,          ///< A tick on the horizontal axis at each x. It needs no y.
  };

  Mark mark = Mark::line;
  std::vector<double> x;
  std::vector<double> y;
  std::string name;  ///< Its entry in the legend, if it is to have one.
  /// Series with one number share a colour. A negative one is grey.
  int style = 0;
  std::vector<double> y_end;
};

struct Plot {
  enum class Shape {
    normal,
    square,  ///< With the same range on both axes.
    wide,    ///< As for a signal against time.
  };

  Axis x;
  Axis y;
  std::vector<Series> series;
  Shape shape = Shape::normal;
};

/// Values on a grid, shown by colour. A missing value is left blank.
struct Map {
  enum class Cells {
    squares,   ///< Row 0 is at the top. The axes' categories, if any, name the rows and columns.
    hexagons,  ///< Row 0 is at the top, and odd rows are half a cell to the right.
    /// Samples of a smooth surface, evenly spaced on each axis from the first of its `reaches` to
    /// the second. Row 0 is at the first.
    contours,
  };

  Cells cells = Cells::squares;
  Index columns = 0;
  std::vector<double> values;  ///< Row by row.
  Axis x;
  Axis y;
  Axis color;                      ///< What the values are.
  std::vector<std::string> texts;  ///< None, or a short one to write in each cell.
  Series points;                   ///< To mark on contours.

  Index rows() const { return std::ssize(values) / columns; }
};

/// Layers of units from left to right, and the weights between them.
struct Diagram {
  struct Layer {
    std::string title;
    Index size = 0;
    std::vector<std::string> names;  ///< None, or one for each unit.
  };
  /// Joins a unit of one layer to a unit of a later one.
  struct Link {
    Index from_layer = 0;
    Index from_unit = 0;
    Index to_layer = 0;
    Index to_unit = 0;
    double weight = 0;
  };
  /// Only so many units of a layer are drawn, so the links of others may be left out.
  static constexpr Index most_units = 26;

  std::vector<Layer> layers;
  std::vector<Link> links;
};

/// A table that is offered as a file, and not drawn.
struct Listing {
  struct Field {
    std::string name;
    std::vector<double> numbers;
    std::vector<std::string> texts;  ///< Instead of the numbers.
  };
  std::vector<Field> fields;
};

struct Figure {
  std::string title;
  std::string caption;
  std::variant<Plot, Map, Diagram, Listing> content;

  /// Throws InvalidArgument if its parts disagree in size.
  void check() const;
};

/// What people call a model's inputs and outputs.
struct FigureNames {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

}  // namespace widrow
