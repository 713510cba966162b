#pragma once

#include <optional>

#include "network/recurrent/circuit.h"
#include "network/recurrent/track.h"
#include "network/robust.h"

namespace widrow::recurrent {

/// A loss as a function of the outputs y themselves, since they may be pooled or fed back. By y,
/// every loss has a diagonal Gauss-Newton matrix:
///
///               E                         slope                 curvature
///     residual  w rho(y - t)              w rho'(y - t)         slope / (y - t)
///     logistic  -w ln(y^t q^(1-t))        w ((1-t)/q - t/y)     w / (y q),  q = 1 - y
///     softmax   -w t ln y                 -w t / y              sum_o w_o t_o / y
class StepLoss {
 public:
  /// Throws InvalidArgument if the loss does not suit the output layers.
  StepLoss(const Network& network, std::optional<Loss> loss, std::optional<double> width);

  bool is_likelihood() const { return loss_ == Loss::cross_entropy; }

  /// Counts the targets of a step that have weight, and adds that to `total`. Throws
  /// InvalidArgument for one that the loss cannot take.
  Index count_targets(const Track& track, Index step, double& total) const;

  /// `y` holds the outputs and then, for a likelihood, each one's q.
  double evaluate(const Track& track, Index step, const double* y, double* slopes,
                  double* curvatures) const {
    if (is_likelihood()) return evaluate_likelihood(track, step, y, slopes, curvatures);
    double sum = 0;
    for (Index o = 0; o < outputs_; ++o) {
      const double w = track.weight(step, o);
      const double r = w == 0 ? 0 : y[o] - track.targets[step][o];  // 0 x NaN is NaN
      sum += w * residual_.value(r);
      curvatures[o] = w * residual_.weight(r);
      slopes[o] = curvatures[o] * r;
    }
    return sum;
  }

 private:
  struct Head {
    Index first;
    Index size;
    bool is_softmax;
  };

  double evaluate_likelihood(const Track& track, Index step, const double* y, double* slopes,
                             double* curvatures) const;

  Loss loss_;
  ResidualLoss residual_;
  Index outputs_ = 0;
  std::vector<Head> heads_;
};

/// Scores the steps of a group's lanes, and sums their loss.
class Scorer {
 public:
  Scorer(const Circuit& circuit, const StepLoss& loss)
      : circuit_(circuit), loss_(loss), outputs_(circuit.output_count()) {}

  void restart(Index lanes) {
    lanes_.setZero(lanes, 4 * outputs_);
    total_ = 0;
  }
  double total() const { return total_; }
  /// Of the lane's last score, by the outputs of a step or, if they were pooled, by their sum.
  const double* slopes(Index lane) const { return &lanes_(lane, 2 * outputs_); }
  const double* curvatures(Index lane) const { return &lanes_(lane, 3 * outputs_); }

  /// Whether the step gives a score. A pooled track's steps must come in order, and its last does.
  template <class T>
  bool take(Index lane, const Track& track, Index step, const T* record) {
    if (step < track.first_scored) return false;
    double* y = &lanes_(lane, 0);
    const double share = track.is_pooled ? 1.0 / (track.steps - track.first_scored) : 1;
    for (Index o = 0; o < outputs_; ++o) {
      const double value = record[circuit_.outputs[o].value];
      y[o] = track.is_pooled ? y[o] + share * value : value;
      if (!loss_.is_likelihood()) continue;
      // 1 - y rounds to zero for a confident unit, but the slope, y (1 - y), does not.
      const double q = value > 0.5 ? record[circuit_.outputs[o].slope] / value : 1 - value;
      y[outputs_ + o] = track.is_pooled ? y[outputs_ + o] + share * q : q;
    }
    if (track.is_pooled && step + 1 < track.steps) return false;
    total_ += loss_.evaluate(track, step, y, y + 2 * outputs_, y + 3 * outputs_);
    for (Index o = 0; track.is_pooled && o < outputs_; ++o) {
      y[2 * outputs_ + o] *= share;
      y[3 * outputs_ + o] *= share * share;
    }
    return true;
  }

  /// Adds a step's own slopes to a record of them. A pooled track must have been scored.
  template <class T>
  void seed(Index lane, const Track& track, Index step, const T* record, T* seeds) {
    if (step < track.first_scored) return;
    if (!track.is_pooled) take(lane, track, step, record);
    for (Index o = 0; o < outputs_; ++o)
      seeds[circuit_.outputs[o].value] += static_cast<T>(slopes(lane)[o]);
  }

 private:
  const Circuit& circuit_;
  const StepLoss& loss_;
  Index outputs_;
  Matrix lanes_;  ///< A row a lane: y, q, slopes and curvatures.
  double total_ = 0;
};

}  // namespace widrow::recurrent
