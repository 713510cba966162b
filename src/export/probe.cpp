#include "export/probe.h"

#include <fmt/format.h>

#include <cmath>

#include "widrow/core/error.h"
#include "widrow/core/random.h"

namespace widrow::exporting {
namespace {

double draw_raw_value(const Variable& input, const Feature& feature, Random& random) {
  if (!input.levels.empty()) return random.below(std::ssize(input.levels));
  if (std::isfinite(input.range.low) && std::isfinite(input.range.high))
    return std::lerp(input.range.low, input.range.high, random.uniform());
  const double value = feature.center + feature.scale * random.uniform(-1, 1);
  return input.log ? std::exp(value) : value;
}

/// Words on the input whose changes are smallest beside its size, if that is the likely cause.
std::string blame_an_input(const Encoding& encoding) {
  const auto ratio = [](const Feature& feature) {
    return std::abs(feature.center / feature.scale);
  };
  if (encoding.features.empty()) return "";
  const Feature& worst = std::ranges::max(encoding.features, {}, ratio);
  if (ratio(worst) < 1000) return "";
  return fmt::format(", or subtract an offset from '{}' and fit again",
                     encoding.inputs[worst.variable].name);
}

}  // namespace

Matrix probe_rows(const Encoding& encoding, Index count) {
  Random random(0);
  Matrix rows = Matrix::Zero(count, std::ssize(encoding.inputs));
  for (Index row = 0; row < count; ++row) {
    for (const Feature& feature : encoding.features)
      if (feature.kind != Feature::Kind::missing)
        rows(row, feature.variable) =
            draw_raw_value(encoding.inputs[feature.variable], feature, random);
    if (row % 3 == 2 && !encoding.features.empty())
      rows(row, encoding.features[row / 3 % encoding.features.size()].variable) = missing;
  }
  return rows;
}

Probe::Probe(const Subject& subject, Index count)
    : x(Matrix::Constant(count, subject.input_count() + subject.measured_count(), missing)) {
  x.leftCols(subject.input_count()) = probe_rows(subject.encoding(), count);
  y = subject.stepping ? subject.stepping->run(x).front() : subject.predictor.predict(x);
}

Matrix error_scales(const Encoding& encoding, const Matrix& y) {
  Matrix scales(y.rows(), y.cols());
  for (Index row = 0; row < y.rows(); ++row) {
    for (Index j = 0; const Feature& output : encoding.outputs) {
      const double size = std::abs(y(row, j));
      const double slope = encoding.targets[output.variable].log ? size : 1;
      scales(row, j++) = std::max({std::abs(output.scale) * slope, 1e-3 * size, 1e-30});
    }
  }
  return scales;
}

double float32_error(const Subject& subject) {
  constexpr double most_allowed = 0.01;
  const auto [rows, exact] = Probe(subject, 60);
  const Matrix rounded =
      (subject.stepping ? *subject.stepping : subject.program).run(rows, /*float32=*/true).front();
  const double error = (rounded - exact)
                           .cwiseQuotient(error_scales(subject.encoding(), exact))
                           .cwiseAbs()
                           .maxCoeff<Eigen::PropagateNaN>();
  if (error <= most_allowed) return error;
  throw InvalidArgument(fmt::format(
      "float32 cannot hold this model: {}; export it in double{}",
      std::isfinite(error)
          ? fmt::format("a prediction moves by {:.2g}% of the target's spread", 100 * error)
          : "its numbers overflow",
      blame_an_input(subject.encoding())));
}

}  // namespace widrow::exporting
