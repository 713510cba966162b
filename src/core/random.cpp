#include "widrow/core/random.h"

#include <Random123/philox.h>

#include <cmath>
#include <numbers>
#include <utility>

namespace widrow {
namespace {

enum class Purpose : std::uint32_t { draw, branch };

std::array<std::uint64_t, 2> philox(std::uint64_t seed, std::uint64_t counter, Purpose purpose) {
  const auto low = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
  const auto words = r123::Philox4x32()(
      {{low(counter), low(counter >> 32), static_cast<std::uint32_t>(purpose), 0}},
      {{low(seed), low(seed >> 32)}});
  return {std::uint64_t{words[0]} << 32 | words[1], std::uint64_t{words[2]} << 32 | words[3]};
}

}  // namespace

std::uint64_t Random::branch(std::uint64_t number) const {
  return philox(seed_, number, Purpose::branch)[0] >> 1;  // 63 bits fit every front end's integers
}

std::uint64_t Random::bits() {
  if (drawn_ % 2 == 0) block_ = philox(seed_, drawn_ / 2, Purpose::draw);
  return block_[drawn_++ % 2];
}

double Random::uniform(double low, double high) {
  return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
}

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));  // Box-Muller
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

Index Random::below(Index count) {
  return static_cast<Index>(bits() % static_cast<std::uint64_t>(count));  // bias: count / 2^64
}

void Random::shuffle(std::span<Index> values) {
  for (Index i = std::ssize(values) - 1; i > 0; --i) std::swap(values[i], values[below(i + 1)]);
}

}  // namespace widrow
