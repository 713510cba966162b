#pragma once

#include <string>
#include <vector>

#include "fit/series/clock.h"
#include "widrow/core/json.h"
#include "widrow/core/program.h"

namespace widrow {

/// From encoded inputs to what a dynamic kind sees: each signal, held where it is missing; moving
/// averages of the signals; and the sine and cosine of each wave of the calendar.
struct Conditioner {
  /// Its phase is the date over `period`, once that is rounded down to `grain` if there is one.
  struct Wave {
    double period = 1;
    double grain = 0;
  };

  Index signals = 0;
  /// Time constants t, in rows. An average moves by 1 / min(t, rows so far) of the way to its
  /// signal, so that it is the plain mean at first and a cold start has no bias.
  std::vector<double> averages;
  std::vector<Wave> waves;  ///< If there are any, the last feature is the date in seconds.

  /// The waves that samples on this clock can show, over `span` seconds. `cycles` names them.
  static std::vector<Wave> calendar(const SampleClock& clock, double span,
                                    std::vector<std::string>& cycles);

  Index feature_count() const { return signals + (waves.empty() ? 0 : 1); }
  Index averaged_count() const { return signals * std::ssize(averages); }
  Index output_count() const { return signals + averaged_count() + 2 * std::ssize(waves); }
  /// The state starts at zero: the held features, the averages, and the count of rows.
  Index state_size() const { return feature_count() + averaged_count() + 1; }

  Matrix run(MatrixView features, Eigen::Ref<Vector> state) const;
  Matrix run(MatrixView features) const;
  Program::Value add_steps(Program& program, Program::Value features) const;
  std::vector<std::string> output_names(std::vector<std::string> feature_names) const;

  Json to_json() const;
  static Conditioner from_json(const Json& tree);
};

}  // namespace widrow
