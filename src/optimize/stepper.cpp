#include "optimize/stepper.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "widrow/core/archive.h"
#include "widrow/core/error.h"
#include "widrow/core/system.h"

namespace widrow {

Stepper::Stepper(Vector start) : weights_(std::move(start)) { keep(weights_, value_); }

Json Stepper::save() const {
  Vector scalars(scalars_.size());
  for (Index i = 0; i < scalars.size(); ++i) scalars[i] = *scalars_[i];
  Json state = Json::array({to_array(scalars)});
  for (const Vector* vector : vectors_) state.push_back(to_array(*vector));
  for (const Matrix* matrix : matrices_) state.push_back(to_array(*matrix));
  return state;
}

void Stepper::restore(const Json& state) {
  const Matrix scalars = from_array(state.at(0), std::ssize(scalars_), 1);
  for (Index i = 0; i < scalars.size(); ++i) *scalars_[i] = scalars(i, 0);
  std::size_t next = 1;
  for (Vector* vector : vectors_) *vector = from_array(state.at(next++), vector->size(), 1);
  for (Matrix* matrix : matrices_)
    *matrix = from_array(state.at(next++), matrix->rows(), matrix->cols());
}

void check_memory(double bytes, Trainer trainer, Index weights, int power) {
  if (bytes < 1e8) return;  // not worth asking the system
  const double limit = 0.8 * memory_limit();
  if (bytes > limit)
    throw InvalidArgument(
        fmt::format("trainer {} needs {:.1f} GB for {} weights, and {:.1f} GB can be used; about "
                    "{:.0f} weights would fit, and trainers lbfgs and adam take any number",
                    name_of(trainer), bytes / 1e9, weights, limit / 1e9,
                    weights * std::pow(limit / bytes, 1.0 / power)));
}

}  // namespace widrow
