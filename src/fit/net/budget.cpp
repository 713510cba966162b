#include "fit/net/budget.h"

#include <fmt/format.h>

#include <algorithm>

#include "fit/net/member.h"
#include "widrow/core/error.h"
#include "widrow/fit/lower.h"

namespace widrow {

Index Budget::bytes_of(const std::vector<Recipe>& committee) const {
  std::vector<Network> networks(committee.size());
  std::ranges::transform(committee, networks.begin(),
                         [&](const Recipe& recipe) { return blank_network(recipe, encoding_); });
  return least_flash_bytes(encoding_, std::make_shared<const Committee>(networks));
}

bool Budget::holds(const std::vector<Recipe>& committee) const {
  return !options_.max_bytes || bytes_of(committee) <= *options_.max_bytes;
}

void Budget::check() const {
  const std::vector smallest(
      fewest_members(), Recipe{options_.hidden.value_or(std::vector<Index>()),
                               options_.transfer.value_or(Transfer::tanh), options_.shortcuts});
  if (holds(smallest)) return;
  throw InvalidArgument(fmt::format(
      "--max-bytes is {}, but the smallest model of these columns{} takes {} bytes; allow that "
      "many, or use fewer inputs",
      *options_.max_bytes, options_.hidden || options_.committee ? " and sizes" : "",
      bytes_of(smallest)));
}

std::vector<Recipe> Budget::shrink(const std::vector<Recipe>& recipes) const {
  std::vector<Recipe> kept;
  for (Recipe recipe : recipes) {
    const auto fits = [&] { return holds(std::vector(fewest_members(), recipe)); };
    // Given sizes stay, and check() has found that they fit with this transfer function.
    if (options_.hidden && !fits()) recipe.transfer = options_.transfer.value_or(Transfer::tanh);
    for (std::vector<Index>& hidden = recipe.hidden;
         !options_.hidden && !hidden.empty() && !fits();) {
      if (hidden[0] <= (hidden.size() > 1 ? 8 : 1))
        hidden.pop_back();
      else
        hidden.assign(hidden.size(), hidden[0] - 1 - hidden[0] / 16);
    }
    if (std::ranges::count(kept, recipe.description(), &Recipe::description) == 0)
      kept.push_back(std::move(recipe));
  }
  return kept;
}

}  // namespace widrow
