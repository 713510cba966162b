#include "widrow/fit/committee.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "widrow/core/error.h"

namespace widrow {

Committee::Committee(std::vector<Network> members) : members_(std::move(members)) {
  if (members_.empty()) throw InvalidArgument("a committee needs at least one network");
  for (const Network& member : members_) {
    member.check();
    if (member.input_count() != members_[0].input_count() ||
        member.output_count() != members_[0].output_count())
      throw InvalidArgument(fmt::format("networks {} and {} cannot sit on one committee",
                                        members_[0].shape(), member.shape()));
    simulators_.emplace_back(member);
  }
}

std::string Committee::summary() const {
  if (members_.size() == 1) return "network " + members_[0].shape();
  std::vector<std::string> shapes;
  for (const Network& member : members_)
    if (std::ranges::count(shapes, member.shape()) == 0) shapes.push_back(member.shape());
  return fmt::format("committee of {} networks {}", members_.size(), fmt::join(shapes, ", "));
}

Matrix Committee::mean_of(Matrix (Simulator::*result)(MatrixView) const,
                          const MatrixView& x) const {
  Matrix sum = (simulators_[0].*result)(x);
  for (std::size_t i = 1; i < simulators_.size(); ++i) sum += (simulators_[i].*result)(x);
  sum /= static_cast<double>(simulators_.size());
  return sum;
}

Matrix Committee::predict(MatrixView x) const { return mean_of(&Simulator::predict, x); }

Matrix Committee::input_derivatives(MatrixView x) const {
  return mean_of(&Simulator::input_derivatives, x);
}

Json Committee::to_json() const {
  Json members = Json::array();
  for (const Network& member : members_) members.push_back(member.to_json());
  return {{"members", members}};
}

Committee Committee::from_json(const Json& tree) {
  std::vector<Network> members;
  for (const Json& member : tree.at("members")) members.push_back(Network::from_json(member));
  return Committee(std::move(members));
}

}  // namespace widrow
