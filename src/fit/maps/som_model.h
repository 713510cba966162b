#pragma once

#include "widrow/distance/som.h"
#include "widrow/fit/structure.h"

namespace widrow::maps {

/// A map whose units are grouped. Its outputs are the row's unit, that unit's cluster, the distance
/// to it, the second nearest unit, the first one's position, and then the features to be filled in.
/// All are NaN for a row with no values.
class SomModel final : public StructureModel {
 public:
  SomModel(Som map, Rows cluster_of_unit, Matrix centers, Rows filled);

  const Som& map() const { return map_; }

  std::string kind() const override { return "som"; }
  std::string summary() const override;
  Index input_count() const override { return map_.weights.cols(); }
  Index output_count() const override;
  Matrix predict(MatrixView x) const override;
  Program::Value add_steps(Program& program, Program::Value x) const override;
  Json to_json() const override;
  static SomModel from_json(const Json& tree);

  std::vector<OutputColumn> columns(const Encoding& encoding) const override;
  std::vector<Measure> measures(const EncodedRows& rows, MatrixView outputs) const override;
  std::vector<ReportSection> sections(const EncodedRows& rows, MatrixView outputs) const override;
  std::vector<Figure> figures(const FigureNames& names) const override;

 private:
  Som map_;
  Rows cluster_of_unit_;
  Matrix centers_;
  Rows filled_;
};

}  // namespace widrow::maps
