// The passes over one group of tracks from which an objective is made. Each returns the group's
// loss.
#pragma once

#include <optional>

#include "network/recurrent/score.h"
#include "network/recurrent/sensitivities.h"
#include "widrow/network/recurrent.h"

namespace widrow::recurrent {

/// One thread's scratch space for the passes that need no sensitivities.
template <class T>
class Walker {
 public:
  Walker(const Engine<T>& engine, const StepLoss& loss)
      : engine_(engine), tape_(engine), scorer_(engine, loss) {}

  double value(Group group) {
    open(group, 0);
    while (tape_.next()) score_window(false);
    return scorer_.total();
  }

  /// By back-propagation within windows. `gradient` is laid out as Circuit::in_gradient says.
  double add_gradient(Group group, Index window, bool through_time, T* gradient) {
    for (bool more = begin(group, window); more; more = tape_.next())
      backward(through_time, gradient);
    return scorer_.total();
  }

 protected:
  void open(Group group, Index window) {
    tape_.open(group, window);
    scorer_.restart(std::ssize(group));
  }

  /// Runs the first window. A pooled track's slopes are known only at its end, so it is scored
  /// first.
  bool begin(Group group, Index window) {
    open(group, window);
    if (std::ranges::none_of(group, &Track::is_pooled)) return tape_.next();
    Index windows = 0;
    for (; tape_.next(); ++windows) score_window(true);
    if (windows == 1) return true;
    tape_.open(group, window);
    return tape_.next();
  }

  void backward(bool through_time, T* gradient) {
    tape_.backward(through_time, gradient, [&](Index lane, Index t, T* slopes) {
      scorer_.seed(lane, *tape_[lane].track, t, tape_.record(lane, t), slopes);
    });
  }

  const Engine<T>& engine_;
  Tape<T> tape_;
  Scorer scorer_;

 private:
  void score_window(bool only_pooled) {
    for (Index lane = 0; lane < tape_.size(); ++lane) {
      const Track& track = *tape_[lane].track;
      if (only_pooled && !track.is_pooled) continue;
      for (Index t = std::max(tape_[lane].first, track.first_scored); t < tape_[lane].last; ++t)
        scorer_.take(lane, track, t, tape_.record(lane, t));
    }
  }
};

/// And for those that do, which are always in float64.
class ExactWalker : public Walker<double> {
 public:
  using Walker::Walker;

  Sensitivities& sensitivities() {
    if (!sensitivities_) sensitivities_.emplace(engine_);
    return *sensitivities_;
  }

  /// Calls use(row of sensitivities, slope, curvature) for each output that is scored.
  template <class Use>
  double for_each_row(Group group, const Use& use) {
    Sensitivities& carried = sensitivities();
    const Index outputs = engine_.output_count();
    const Index stride = carried.stride();
    open(group, 0);
    carried.restart(std::ssize(group));
    if (std::ranges::any_of(group, &Track::is_pooled))
      pooled_.setZero(std::ssize(group) * outputs, stride);
    while (tape_.next()) {
      for (Index lane = 0; lane < tape_.size(); ++lane) {
        const Track& track = *tape_[lane].track;
        carried.advance(tape_, lane, [&](Index t, Sensitivities::OutputRows rows) {
          const auto sum = [&](Index o) { return &pooled_(lane * outputs + o, 0); };
          for (Index o = 0; track.is_pooled && t >= track.first_scored && o < outputs; ++o)
            kernels::weigh_row<double>(rows[o], stride, 1, sum(o), 0, nullptr);
          if (!scorer_.take(lane, track, t, tape_.record(lane, t))) return;
          for (Index o = 0; o < outputs; ++o)
            if (const double curvature = scorer_.curvatures(lane)[o]; curvature != 0)
              use(track.is_pooled ? sum(o) : rows[o], scorer_.slopes(lane)[o], curvature);
        });
      }
    }
    return scorer_.total();
  }

  /// The block method. `gradient` is laid out as Circuit::in_gradient says.
  double add_hybrid_gradient(const Track& track, Index window, double* gradient);

 private:
  std::optional<Sensitivities> sensitivities_;
  Matrix pooled_;
};

}  // namespace widrow::recurrent
