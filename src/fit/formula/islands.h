#pragma once

#include "fit/formula/judge.h"

namespace widrow::gep {

/// The population, on an island for each level of the alphabet. Each keeps its best, and breeds the
/// rest from winners of tournaments. Mates sometimes come from a simpler island, never a richer
/// one.
class Islands {
 public:
  /// The alphabets, one for each level, and the judge must outlive it.
  Islands(std::span<const Alphabet> alphabets, const Judge& judge, Index population, Index genes);

  /// The first generation is drawn at random, but for `founder`, if that is not empty.
  void start(std::uint64_t seed, const Chromosome& founder);
  void advance(std::uint64_t seed);
  const Individual& best() const;

  Json save() const;
  void restore(const Json& state);

 private:
  /// Puts each island in order of cost.
  void rank();

  std::span<const Alphabet> alphabets_;
  const Judge& judge_;
  Index island_size_;
  Index genes_;
  std::vector<Individual> individuals_;
};

}  // namespace widrow::gep
