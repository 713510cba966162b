#pragma once

#include <string>

#include "graph.h"
#include "widrow/network/adapt.h"

namespace widrow::oct {

/// The rule of each of the graph's weights and biases, from their learnFcn and learnParam. The
/// library's gradient is that of half a sum of squares, and `gradient_unit` times it is the
/// performance's.
NetworkRules read_rules(const Struct& net, const Network& graph, double gradient_unit);

}  // namespace widrow::oct
