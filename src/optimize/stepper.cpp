#include "optimize/stepper.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "widrow/core/archive.h"

namespace widrow {

Stepper::Stepper(Vector start) : weights_(std::move(start)) { keep(weights_, value_); }

Json Stepper::save() const {
  Vector scalars(scalars_.size());
  for (Index i = 0; i < scalars.size(); ++i) scalars[i] = *scalars_[i];
  Json state = Json::array({to_array(scalars)});
  for (const Vector* vector : vectors_) state.push_back(to_array(*vector));
  return state;
}

void Stepper::restore(const Json& state) {
  const Matrix scalars = from_array(state.at(0), std::ssize(scalars_), 1);
  for (Index i = 0; i < scalars.size(); ++i) *scalars_[i] = scalars(i, 0);
  for (std::size_t i = 0; i < vectors_.size(); ++i)
    *vectors_[i] = from_array(state.at(i + 1), vectors_[i]->size(), 1);
}

}  // namespace widrow
