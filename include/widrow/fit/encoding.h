#pragma once

#include <array>
#include <string>
#include <vector>

#include "widrow/core/json.h"
#include "widrow/core/matrix.h"
#include "widrow/core/options.h"
#include "widrow/data/table.h"

namespace widrow {

enum class Task { regression, classification };
constexpr auto names(Task /*tag*/) { return std::array{"regression", "classification"}; }

/// An input or a target, as the user knows it. Its *raw* value is a number in the column's units,
/// or the position of a category or class in `levels`; NaN is missing.
struct Variable {
  std::string name;
  ColumnType type = ColumnType::number;
  std::vector<std::string> levels;  ///< A text input's categories, or a target's classes.
  std::vector<double> codes;        ///< For classes that are numbers, each level's.
  bool log = false;                 ///< Whether the model sees its natural logarithm.
  Range range;                      ///< Of a number, over the training rows.
  bool had_gaps = false;  ///< Whether it was missing in training, where no feature says so.

  /// The raw values of a table's column. Categories match by label_key, and an unknown one is -1.
  /// Throws InvalidArgument for text where a number is needed.
  Vector read(const Column& column) const;
};

/// One number that the model sees or gives: (f(raw value) - center) / scale.
struct Feature {
  enum class Kind {
    value,    ///< f is the number, or its logarithm. If that is missing, the feature is `gap`.
    level,    ///< f is 1 for this level and 0 for others. If missing or unknown, it is `gap`.
    missing,  ///< f is 1 if the value is missing, else 0.
  };
  Index variable = 0;
  Kind kind = Kind::value;
  Index level = 0;
  double center = 0;
  double scale = 1;
  /// What stands for a missing input: its average, or for a value NaN if the model is to see gaps.
  double gap = 0;
};
constexpr auto names(Feature::Kind /*tag*/) { return std::array{"value", "level", "missing"}; }

/// The way from raw values to a model's inputs, and back from its outputs. An input that was found
/// useless stays in `inputs`, and has no feature.
struct Encoding {
  Task task = Task::regression;
  std::vector<Variable> inputs;
  std::vector<Variable> targets;
  std::vector<Feature> features;  ///< The model's inputs.
  /// The model's outputs: a value for each target, or a probability for each level of each.
  std::vector<Feature> outputs;
  /// False for a model that learnt from its inputs alone. The task is then regression, and
  /// `targets` only name its outputs, such as "cluster": no table holds their true values.
  bool supervised = true;

  bool uses(Index input) const;
  /// For each input, whether it was missing in some training row.
  std::vector<bool> had_gaps() const;
  /// For each feature: its input's name, as A=C for category C, or A_missing for a flag.
  std::vector<std::string> feature_names() const;
  /// For each output: a regression target's name, or A_probability_C for class C of target A.
  std::vector<std::string> output_names() const;

  /// Throws InvalidArgument for an infinity, and for the logarithm of what is not positive.
  /// Messages count rows from `first_row`.
  Matrix encode_inputs(MatrixView raw, Index first_row = 0) const;
  /// As the model's outputs should be, with NaN for a missing target or an unknown class.
  Matrix encode_targets(MatrixView raw) const;
  /// Points among the features, such as centres, in the inputs' units. A category's is its share.
  Matrix decode_features(Matrix encoded) const;
  /// Regression outputs in the targets' units. Probabilities are left as they are.
  Matrix decode(Matrix encoded) const;
  /// The raw targets that decoded outputs predict: for a classifier, each target's likeliest class.
  Matrix choose(MatrixView decoded) const;

  Json to_json() const;
  static Encoding from_json(const Json& tree);
  /// Throws InvalidArgument if the parts disagree.
  void check() const;
};

}  // namespace widrow
