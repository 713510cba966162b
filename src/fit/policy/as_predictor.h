#pragma once

#include "widrow/fit/policy.h"

namespace widrow {

/// The policy's network, with a last layer that takes the best action or clips to the bounds.
std::shared_ptr<const Model> acting_model(const Policy& policy);

/// Adds an input with its features, which are not scaled.
void add_plain_input(Encoding& encoding, Variable input);
/// Makes it a classifier's, of this target.
void add_choice(Encoding& encoding, Variable action);

}  // namespace widrow
