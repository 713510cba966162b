#include "fit/formula/islands.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "widrow/core/archive.h"
#include "widrow/core/threads.h"

namespace widrow::gep {

Islands::Islands(std::span<const Alphabet> alphabets, const Judge& judge, Index population,
                 Index genes)
    : alphabets_(alphabets),
      judge_(judge),
      island_size_(divide_up(population, std::ssize(alphabets))),
      genes_(genes),
      individuals_(island_size_ * alphabets.size()) {}

void Islands::rank() {
  for (auto first = individuals_.begin(); first != individuals_.end(); first += island_size_)
    std::ranges::stable_sort(first, first + island_size_, {}, &Individual::cost);
}

const Individual& Islands::best() const {
  return *std::ranges::min_element(individuals_, {}, &Individual::cost);
}

void Islands::start(std::uint64_t seed, const Chromosome& founder) {
  parallel_for(std::ssize(individuals_), [&](Index i) {
    Random random(Random(seed).branch(i));
    Chromosome genes = i % island_size_ == 0 ? founder : Chromosome();
    while (std::ssize(genes) < genes_)
      genes.push_back(alphabets_[i / island_size_].random_gene(random));
    individuals_[i] = judge_.assess(std::move(genes));
  });
  rank();
}

void Islands::advance(std::uint64_t seed) {
  const std::vector<Individual> parents = individuals_;
  parallel_for(std::ssize(individuals_), [&](Index i) {
    if (i % island_size_ == 0) return;
    Random random(Random(seed).branch(i));
    const auto winner = [&](Index island) -> const Individual& {
      Index place = island_size_;
      for (int entrant = 0; entrant < 3; ++entrant)
        place = std::min(place, random.below(island_size_));
      return parents[island * island_size_ + place];
    };
    const Index island = i / island_size_;
    const Individual& parent = winner(island);
    const Individual& mate = winner(random.uniform() < 0.1 ? random.below(island + 1) : island);
    Chromosome genes = parent.genes;
    alphabets_[island].breed(genes, mate.genes, random);
    individuals_[i] = judge_.assess(std::move(genes), {&parent, &mate});
  });
  rank();

  // Tuning costs as much as dozens of children, so one on each island gets it: often the leader,
  // and otherwise one whose shape may be better than its numbers let it show.
  parallel_for(std::ssize(alphabets_), [&](Index island) {
    Random random(Random(seed).branch(individuals_.size() + island));
    const Index place = random.uniform() < 0.25 ? 0 : random.below(divide_up(island_size_, 2));
    judge_.tune(individuals_[island * island_size_ + place], 4);
  });
  rank();
}

Json Islands::save() const {
  const Index length = alphabets_[0].gene_length();
  Matrix rows(individuals_.size() * genes_ * length, 4);
  for (Index number = 0; const Individual& individual : individuals_)
    for (const Gene& gene : individual.genes)
      rows.middleRows(number++ * length, length) = Alphabet::write(gene);
  return to_array(rows);
}

void Islands::restore(const Json& state) {
  const Index length = alphabets_[0].gene_length();
  const Matrix rows = from_array(state, std::ssize(individuals_) * genes_ * length, 4);
  parallel_for(std::ssize(individuals_), [&](Index i) {
    Chromosome genes;
    for (Index k = 0; k < genes_; ++k)
      genes.push_back(alphabets_[0].read(rows.middleRows((i * genes_ + k) * length, length)));
    individuals_[i] = judge_.assess(std::move(genes));
  });
}

}  // namespace widrow::gep
