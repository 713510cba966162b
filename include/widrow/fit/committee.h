#pragma once

#include <vector>

#include "widrow/core/model.h"
#include "widrow/core/program.h"
#include "widrow/network/simulate.h"

namespace widrow {

/// The model of kind "net": the mean of one or more networks' outputs.
///
/// To make a Predictor of a network of your own, give it Committee({network}) and an Encoding whose
/// features and outputs hold the network's scaling.
class Committee final : public Model, public Differentiable, public Programmable {
 public:
  /// Throws InvalidArgument unless the members agree in their numbers of inputs and outputs.
  explicit Committee(std::vector<Network> members);

  const std::vector<Network>& members() const { return members_; }

  std::string kind() const override { return "net"; }
  std::string summary() const override;
  Index input_count() const override { return members_.front().input_count(); }
  Index output_count() const override { return members_.front().output_count(); }
  Matrix predict(MatrixView x) const override;
  Matrix input_derivatives(MatrixView x) const override;

  Program::Value add_steps(Program& program, Program::Value x) const override;

  Json to_json() const override;
  static Committee from_json(const Json& tree);

  /// A drawing of the first member, and a table of all their weights.
  std::vector<Figure> figures(const FigureNames& names) const override;

 private:
  Matrix mean_of(Matrix (Simulator::*result)(MatrixView) const, const MatrixView& x) const;

  std::vector<Network> members_;
  std::vector<Simulator> simulators_;
};

}  // namespace widrow
