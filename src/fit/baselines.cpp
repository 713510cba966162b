#include "fit/baselines.h"

#include "fit/net/member.h"

namespace widrow {

Baselines::Baselines(const Problem& problem, const Job& job) : mean(problem.data.targets.cols()) {
  const Dataset& data = problem.data;
  const Matrix targets = problem.encoding.decode(data.targets);
  for (Index j = 0; j < mean.size(); ++j) {
    double total = 0;
    for (Index row = 0; row < data.rows(); ++row) total += data.weight(row, j);
    mean[j] = 0;
    for (Index row = 0; row < data.rows(); ++row)
      if (const double weight = data.weight(row, j); weight > 0)
        mean[j] += weight / total * targets(row, j);
  }
  if (const auto member = train_member(linear_recipe(problem), problem, job))
    linear = std::make_shared<const Committee>(std::vector{member->network});
}

}  // namespace widrow
