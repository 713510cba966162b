// What a net's options say about which errors count: a robust loss, and class weights.
#pragma once

#include <optional>

#include "widrow/fit/net.h"

namespace widrow {

/// Throws InvalidArgument if the loss or the class weights do not suit the task.
void check_emphasis(const Encoding& encoding, const NetOptions& options);

/// The problem with its rows weighted by class. Nothing if the options ask for no such weights.
std::optional<Problem> with_class_weights(const Problem& problem, const NetOptions& options);

/// The width at which a robust loss parts the network's ordinary errors on `rows` from wild ones.
double width_for_errors(Loss loss, const Network& network, const Dataset& data, const Rows& rows);

}  // namespace widrow
