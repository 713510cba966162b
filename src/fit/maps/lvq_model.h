#pragma once

#include "fit/maps/prototype_learner.h"
#include "widrow/distance/lvq.h"

namespace widrow::maps {

/// A codebook for each target. A class's probability is in proportion to the squared distance to
/// its nearest prototype, to the power -sharpness: so the nearest is the likeliest, and far from
/// every prototype no class is sure.
class LvqModel final : public PrototypeModel {
 public:
  struct Target {
    Codebook codebook;
    Index class_count = 0;
  };

  LvqModel(std::vector<Target> targets, double sharpness);

  const std::vector<Target>& targets() const { return targets_; }

  std::string kind() const override { return "lvq"; }
  std::string summary() const override;
  Index input_count() const override { return targets_[0].codebook.prototypes.cols(); }
  Index output_count() const override;
  Matrix predict(MatrixView x) const override;
  Program::Value add_steps(Program& program, Program::Value x) const override;
  std::vector<Figure> figures(const FigureNames& names) const override;
  Json to_json() const override;
  static LvqModel from_json(const Json& tree);

  double sharpness() const override { return sharpness_; }
  Shared with_sharpness(double sharpness) const override;
  Shared rescaled(const Rescaling& inputs, const Rescaling& outputs) const override;

 private:
  std::vector<Target> targets_;
  double sharpness_;
};

}  // namespace widrow::maps
