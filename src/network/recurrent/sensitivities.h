#pragma once

#include "network/recurrent/tape.h"

namespace widrow::recurrent {

/// The slopes of chosen values within their own steps: back-propagation that stops at the delays.
class StepSlopes {
 public:
  /// A record for each of `steps` steps, from `records` on, and for each offset in `seeds`.
  double* find(const Engine<double>& engine, const double* records, Index steps, const Rows& seeds);

 private:
  kernels::Buffer<double> slopes_;
  kernels::Batch batch_;
};

/// Carries the derivatives by the weights forward in time (Williams and Zipser 1989; De Jesus and
/// Hagan 2007), for the outputs and for the values that are fed back, and no others. A NARX thus
/// has a row for each output, however large its hidden layers.
class Sensitivities {
 public:
  explicit Sensitivities(const Engine<double>& engine);

  /// The length of a row, with its padding. See Circuit::in_sensitivities.
  Index stride() const { return recursion_.stride; }
  /// What each lane takes, and what the first does with all that they share.
  double lane_bytes() const { return 8.0 * depth_ * step_size(); }
  double bytes() const {
    return lane_bytes() +
           8.0 * (depth_ + steps_) * (step_size() + 1.0 * recursion_.rows * engine_.width());
  }
  /// About the multiply-adds of one step.
  double work() const { return (recursion_.sources.size() + 4.0) * step_size(); }

  /// Starts each lane from a state that does not depend on the weights.
  void restart(Index lanes) {
    std::fill_n(pasts_.reserve(lanes * past_size()), lanes * past_size(), 0.0);
  }

  /// Calls visit(step, rows) for each step in the lane's window. rows[o] is output o's row.
  template <class Visit>
  void advance(const Tape<double>& tape, Index lane, const Visit& visit) {
    if (tape[lane].first == tape[lane].last) return;
    double* rows = rows_.reserve(past_size() + steps_ * step_size());
    double* past = pasts_.data() + lane * past_size();
    std::copy_n(past, past_size(), rows);
    for (Index t = tape[lane].first; t < tape[lane].last; t += steps_) {
      const Index steps = std::min(steps_, tape[lane].last - t);
      propagate(tape.record(lane, t), steps, rows + past_size());
      for (Index step = 0; step < steps; ++step)
        visit(t + step, OutputRows{rows + past_size() + step * step_size(), output_rows_.data()});
      const double* latest = rows + steps * step_size();
      std::copy(latest, latest + past_size(), t + steps == tape[lane].last ? past : rows);
    }
  }

  struct OutputRows {
    const double* step;
    const Index* offsets;
    const double* operator[](Index output) const { return step + offsets[output]; }
  };

  /// A row in the order of Network::weights().
  void unpack(const double* row, double* flat) const {
    for (const Index column : engine_.in_sensitivities) *flat++ = row[column];
  }

 private:
  /// A coefficient that is zero if a measured value took the place of the one that it multiplies.
  struct Cut {
    Index coefficient;
    Index measured;
  };

  Index step_size() const { return recursion_.rows * recursion_.stride; }
  Index past_size() const { return depth_ * step_size(); }
  void propagate(const double* records, Index steps, double* rows);

  const Engine<double>& engine_;
  kernels::Recursion recursion_;
  Rows seeds_;  ///< Each row's value, in a record.
  Rows output_rows_;
  std::vector<Cut> cuts_;
  Index depth_ = 0;  ///< The longest delay of a layer.
  Index steps_ = 0;  ///< Taken at once.
  StepSlopes slopes_;
  kernels::Buffer<double> pasts_;
  kernels::Buffer<double> rows_;
};

}  // namespace widrow::recurrent
