#include <nlohmann/json.hpp>

#include "widrow/control/policy.h"
#include "widrow/core/archive.h"

namespace widrow {
namespace {

Json space_tree(const Space& space) {
  return {{"count", space.count},
          {"low", to_array(space.low.transpose())},
          {"high", to_array(space.high.transpose())}};
}

Space space_from(const Json& tree) {
  return {tree.at("count"), from_array(tree.at("low"), 1).transpose(),
          from_array(tree.at("high"), 1).transpose()};
}

}  // namespace

Json Policy::to_json() const {
  return {{"network", network.to_json()},
          {"observation", space_tree(rules.observation)},
          {"action", space_tree(rules.action)}};
}

Policy Policy::from_json(const Json& tree) {
  Policy policy{Network::from_json(tree.at("network")),
                {space_from(tree.at("observation")), space_from(tree.at("action"))}};
  const Controller checks(policy);
  return policy;
}

}  // namespace widrow
