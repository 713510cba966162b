#include "widrow/core/figure.h"

#include <algorithm>

#include "widrow/core/error.h"

namespace widrow {
namespace {

bool is_whole(const Series& series) {
  return (series.mark == Series::Mark::rug || series.y.size() == series.x.size()) &&
         (series.mark != Series::Mark::band || series.y_end.size() == series.x.size());
}

bool is_whole(const Plot& plot) {
  return std::ranges::all_of(plot.series, [](const Series& series) { return is_whole(series); });
}

bool is_whole(const Map& map) {
  if (map.columns < 1 || map.values.empty() || map.values.size() % map.columns != 0) return false;
  const auto fits = [&](const Axis& axis, Index count) {
    if (map.cells == Map::Cells::contours) return count > 1 && axis.reaches.size() == 2;
    return axis.categories.empty() || std::ssize(axis.categories) == count;
  };
  return fits(map.x, map.columns) && fits(map.y, map.rows()) && is_whole(map.points) &&
         (map.texts.empty() || map.texts.size() == map.values.size());
}

bool is_whole(const Diagram& diagram) {
  const auto exists = [&](Index layer, Index unit) {
    return layer >= 0 && layer < std::ssize(diagram.layers) && unit >= 0 &&
           unit < diagram.layers[layer].size;
  };
  const auto is_named = [](const Diagram::Layer& layer) {
    return layer.names.empty() || std::ssize(layer.names) == layer.size;
  };
  return !diagram.layers.empty() && std::ranges::all_of(diagram.layers, is_named) &&
         std::ranges::all_of(diagram.links, [&](const Diagram::Link& link) {
           return exists(link.from_layer, link.from_unit) && exists(link.to_layer, link.to_unit);
         });
}

bool is_whole(const Listing& listing) {
  const auto length = [](const Listing::Field& field) {
    return field.numbers.size() + field.texts.size();
  };
  return std::ranges::all_of(listing.fields, [&](const Listing::Field& field) {
    return length(field) == length(listing.fields.front());
  });
}

}  // namespace

void Figure::check() const {
  if (!std::visit([](const auto& part) { return is_whole(part); }, content))
    throw InvalidArgument("the parts of figure '" + title + "' disagree in size");
}

}  // namespace widrow
