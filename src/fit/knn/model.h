#pragma once

#include <vector>

#include "fit/knn/recipe.h"

namespace widrow::knn {

/// Predicts some of the outputs. Targets that are known in different rows have a part each.
struct Part {
  Recipe recipe;
  Examples examples;
  Matrix errors;  ///< In each row a k, and its leave-one-out mean squared error.
};

class KnnModel final : public Model, public Programmable {
 public:
  /// Throws InvalidArgument if the parts disagree within or among themselves.
  explicit KnnModel(std::vector<Part> parts);
  static KnnModel from_json(const Json& tree);

  const std::vector<Part>& parts() const { return parts_; }

  std::string kind() const override { return "knn"; }
  std::string summary() const override;
  Index input_count() const override { return parts_[0].examples.inputs.cols(); }
  Index output_count() const override;
  Matrix predict(MatrixView x) const override;
  Json to_json() const override;
  std::vector<Figure> figures(const FigureNames& names) const override;
  Program::Value add_steps(Program& program, Program::Value x) const override;

 private:
  std::vector<Part> parts_;
  std::vector<NeighborIndex> indexes_;
};

}  // namespace widrow::knn
