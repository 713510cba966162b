// Unit x(i, p) is on if city i is visited p-th, and
//
//     E = A sum_i (sum_p x - 1)^2 + A sum_p (sum_i x - 1)^2 + sum d(i, j) x(i, p) x(j, p + 1).
//
// With x = (1 + s) / 2, a term Q x x' gives J = Q / 4 and adds Q / 4 to both units' fields.
#include <fmt/format.h>

#include "energy/problems/ising.h"
#include "energy/problems/roads.h"
#include "widrow/core/error.h"

namespace widrow {
namespace {

/// The penalties only make a valid tour likely. A city that came up twice keeps its first place,
/// and one that was left out goes where it adds least.
Solution decode_tour(const Roads& roads, const Rows& bits) {
  const Index size = roads.size();
  Rows order;
  const auto is_new = [&](Index city) { return std::ranges::count(order, city) == 0; };
  for (Index unit = 0; unit < size * size; ++unit)
    if (bits[unit] == 1 && is_new(unit % size)) order.push_back(unit % size);
  for (Index city = 0; city < size; ++city) {
    if (!is_new(city)) continue;
    const auto cost = [&](Index place) {
      const Index before = order[(place == 0 ? std::ssize(order) : place) - 1];
      return roads(before, city) + roads(city, order[place]) - roads(before, order[place]);
    };
    order.insert(order.begin() +
                     (order.empty() ? 0 : std::ranges::min(all_rows(std::ssize(order)), {}, cost)),
                 city);
  }
  return roads.solution(std::move(order));
}

}  // namespace

Solution boltzmann_tour(const Roads& roads, const AnnealOptions& options) {
  constexpr Index most_cities = 100;
  constexpr double penalty = 0.5;  // A, with the longest road as 1
  const Index size = roads.size();
  if (size > most_cities)
    throw InvalidArgument(fmt::format(
        "the Boltzmann encoding takes at most {} cities, but there are {}; leave it out",
        most_cities, size));
  double longest = std::numeric_limits<double>::min();
  for (Index pair = 0; pair < size * size; ++pair)
    longest = std::max(longest, std::abs(roads(pair / size, pair % size)));

  Graph units{.nodes = size * size};
  std::vector<float> fields(units.nodes, -penalty);
  const auto link = [&](Index from, Index to, double weight) {
    units.edges.push_back({from, to, weight / 4});
    for (const Index unit : {from, to}) fields[unit] += static_cast<float>(weight / 4);
  };
  for (Index unit = 0; unit < units.nodes; ++unit) {
    const Index place = unit / size;
    const Index city = unit % size;
    for (Index other = 0; other < size; ++other) {
      if (other < city) link(unit, place * size + other, 2 * penalty);
      if (other < place) link(unit, other * size + city, 2 * penalty);
      if (other != city)
        link(unit, (place + 1) % size * size + other, roads(city, other) / longest);
    }
  }
  const auto decode = [&](const Rows& bits) { return decode_tour(roads, bits); };
  return Ising(units, 1, std::move(fields))
      .anneal(0.25, 0, 1, options, [&](const Rows& bits) { return decode(bits).value; }, decode);
}

}  // namespace widrow
