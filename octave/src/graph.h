#pragma once

#include <string>

#include "process.h"
#include "widrow/network/network.h"

namespace widrow::oct {

/// The library's transfer function of a toolbox name, such as tansig.
Transfer transfer_named(const std::string& name);

/// The struct inside a network object, in the library's terms.
struct Graph {
  explicit Graph(const Struct& net);

  /// Throws InvalidArgument, which names the property, if the library cannot run the graph.
  void require_runnable() const;

  /// `net` with this graph's weights in IW, LW and b.
  Struct store_weights(Struct net) const;

  Network network;
  Processing inputs;
  Processing outputs;
};

}  // namespace widrow::oct
