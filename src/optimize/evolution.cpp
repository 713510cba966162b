#include "optimize/evolution.h"

#include <algorithm>

namespace widrow {

Vector evolve(Matrix population, const std::vector<Gene>& genes,
              const std::function<std::vector<Merit>(const Matrix&)>& judge, int generations,
              Random& random) {
  const Index size = population.rows();
  std::vector<Merit> merits = judge(population);
  Rows ranking = all_rows(size);
  const auto rank = [&] {
    std::ranges::stable_sort(ranking, [&](Index a, Index b) { return merits[a] < merits[b]; });
  };
  for (int generation = 0; generation < generations; ++generation) {
    // Each trial heads for one of the leaders, who are everyone at first and a few in the end.
    rank();
    const Index leaders = std::max<Index>(2, size - 3 * size * generation / generations / 2);
    Matrix trials = population;
    for (Index i = 0; i < size; ++i) {
      const auto leader = population.row(ranking[random.below(leaders)]);
      const auto plus = population.row(random.below(size));
      const auto minus = population.row(random.below(size));
      const double pull = random.uniform();
      const double stride = random.uniform(0.3, 0.9);
      for (Index j = 0; j < population.cols(); ++j) {
        const auto [low, high] = genes[j].range;
        double& value = trials(i, j);
        if (!genes[j].is_choice)
          value = std::clamp(value + pull * (leader[j] - value) + stride * (plus[j] - minus[j]),
                             low, high);
        else if (const double draw = random.uniform(); draw < 0.05)
          value = low + random.below(static_cast<Index>(high - low) + 1);
        else if (draw < pull)
          value = leader[j];
      }
    }
    for (Index i = 0; const Merit& merit : judge(trials)) {
      if (merit <= merits[i]) {
        merits[i] = merit;
        population.row(i) = trials.row(i);
      }
      ++i;
    }
  }
  rank();
  return population.row(ranking[0]);
}

}  // namespace widrow
