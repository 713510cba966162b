#pragma once

#include <string>
#include <vector>

#include "widrow/core/figure.h"
#include "widrow/core/json.h"
#include "widrow/core/matrix.h"

namespace widrow {

/// A trained map from encoded inputs to encoded outputs. Models are immutable and keep no scratch
/// space, so threads may share one.
class Model {
 public:
  virtual ~Model() = default;

  /// The name under which the list of kinds loads it.
  virtual std::string kind() const = 0;
  /// A phrase for people, such as "committee of 5 networks 8-24-1".
  virtual std::string summary() const = 0;

  virtual Index input_count() const = 0;
  virtual Index output_count() const = 0;
  /// A row of outputs for each row of `x`.
  virtual Matrix predict(MatrixView x) const = 0;

  virtual Json to_json() const = 0;

  /// Its own pictures and tables, for the report.
  virtual std::vector<Figure> figures(const FigureNames& /*names*/) const { return {}; }
};

/// What a Model also is if its outputs have derivatives.
class Differentiable {
 public:
  virtual ~Differentiable() = default;

  /// d output o / d input j for each row of `x`, in column o * inputs + j.
  virtual Matrix input_derivatives(MatrixView x) const = 0;
};

}  // namespace widrow
