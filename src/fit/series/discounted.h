#pragma once

#include <cmath>

#include "widrow/network/recurrent.h"

namespace widrow {

/// An objective whose residuals count as fewer than they are. Neighbouring errors of a free run are
/// much alike, and taking each as fresh evidence would leave the weights too free.
class Discounted final : public GaussNewtonObjective {
 public:
  Discounted(GaussNewtonObjective& whole, double repeats) : whole_(whole), repeats_(repeats) {}

  Index size() const override { return whole_.size(); }
  Index rows() const override { return whole_.rows(); }
  double loss_scale() const override { return whole_.loss_scale(); }
  double value(const Vector& weights) override { return whole_.value(weights); }
  double value_and_gradient(const Vector& weights, Vector& gradient) override {
    return whole_.value_and_gradient(weights, gradient);
  }
  double batch_gradient(const Vector& weights, std::span<const Index> batch, Precision precision,
                        Vector& gradient) override {
    return whole_.batch_gradient(weights, batch, precision, gradient);
  }
  Linearization& linearize(const Vector& weights, Precision precision) override {
    return whole_.linearize(weights, precision);
  }
  bool has_mixed_precision() const override { return whole_.has_mixed_precision(); }
  double linearization_bytes() const override { return whole_.linearization_bytes(); }
  std::optional<Index> residual_count() const override {
    const std::optional<Index> count = whole_.residual_count();
    return count ? std::optional(static_cast<Index>(std::ceil(*count / repeats_))) : count;
  }
  Rows prior_groups() const override { return whole_.prior_groups(); }

 private:
  GaussNewtonObjective& whole_;
  double repeats_;
};

/// How many residuals in a row are worth one, from their correlation with the next.
double repeats_among(const Matrix& residuals);

/// Those of each sequence, one after another.
Matrix residuals_of(const Network& network, const Sequences& sequences);

}  // namespace widrow
