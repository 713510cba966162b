#pragma once

#include <optional>

#include "widrow/core/program.h"
#include "widrow/fit/predictor.h"

namespace widrow {

struct LowerOptions {
  /// The level of the bounds, if there are to be any.
  std::optional<double> interval;
  /// If false, the program is only right for rows of finite numbers and known categories, with gaps
  /// only in inputs that had some in training. It is then easier to read.
  bool any_row = true;
};

/// The whole predictor as one program: encoding, model, decoding and error bars. Its input is a
/// raw row. Its outputs, in order, are
///
///   y             as Predictor::predict, but NaN where that would refuse the row
///   in_range      1 if read_inputs would flag nothing in the row, else 0
///   lower, upper  as Predictor::interval, if a level is given
///
/// A dynamic predictor's program has state. Its row is the raw inputs, and then the raw targets as
/// measured in that row, or NaN where they are not; they bear only on later rows. `y` and the
/// bounds are then as simulate() gives them, and `in_range` is also 0 once the run has diverged.
///
/// Throws InvalidArgument unless the model is Programmable, and as Predictor::interval does.
Program lower(const Predictor& predictor, const LowerOptions& options = {});

/// The level of an export's bounds, unless another is asked for.
inline constexpr double usual_level = 0.9;

/// How many rows the self-test of a C export holds.
inline constexpr Index self_test_rows = 3;

/// A bound on the code and constants of a lowered predictor's C export, compiled for a Cortex-M
/// with -Os. The C library's own routines are not counted.
Index flash_bytes(const Program& program, bool float32 = false);
/// That of its export with the default options.
Index flash_bytes(const Predictor& predictor);
/// The same for a model that has yet to get intervals, if they are to have one width.
Index least_flash_bytes(const Encoding& encoding, std::shared_ptr<const Model> model);

}  // namespace widrow
