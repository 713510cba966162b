#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "control/inventory.h"
#include "support/support.h"

namespace widrow::test {
namespace {

RC_GTEST_PROP(Mdp, BothIterationsSolveBellmansEquations, (std::uint16_t seed)) {
  Random random(seed);
  Mdp mdp{.states = 1 + seed % 5, .actions = 1 + seed % 3};
  for (Index k = 0; k < mdp.states * mdp.actions; ++k)
    for (const double chance : {0.3, 0.7})
      mdp.outcomes.push_back({k / mdp.actions, k % mdp.actions, random.below(mdp.states), chance,
                              random.normal(), random.below(6) == 0});
  const MdpSolution best = value_iteration(mdp, 0.9);
  Matrix worth = Matrix::Zero(mdp.states, mdp.actions);
  for (const auto& [state, action, next, chance, reward, terminal] : mdp.outcomes)
    worth(state, action) += chance * (reward + (terminal ? 0 : 0.9 * best.values[next]));
  RC_ASSERT(gap(best.values, worth.rowwise().maxCoeff()) < 1e-10);
  RC_ASSERT(gap(policy_iteration(mdp, 0.9).values, best.values) < 1e-8);
  RC_ASSERT(gap(policy_values(mdp, best.actions, 0.9), best.values) < 1e-8);
}

// Russell and Norvig's 4 x 3 world. They also charge the last step, so theirs are 0.04 lower.
TEST(Mdp, TheGridWorldHasTheTextbooksValues) {
  const MdpSolution best = value_iteration(grid_world(), 1);
  const Matrix published{
      {0.812, 0.868, 0.918, -0.04, 0.762, -0.04, 0.660, -0.04, 0.705, 0.655, 0.611, 0.388}};
  EXPECT_LT(gap(best.values.transpose().array() - 0.04, published), 1e-3);
  EXPECT_EQ(best.actions, (Rows{1, 1, 1, 0, 0, 0, 0, 0, 0, 3, 3, 3}));
}

TEST(Mdp, RefusesWhatHasNoSolution) {
  Mdp mdp = inventory();
  EXPECT_THAT([&] { value_iteration({1, 1, {{.reward = 1}}}, 1); }, refuses("do not settle"));
  mdp.outcomes.pop_back();
  EXPECT_THAT([&] { value_iteration(mdp, 0.9); }, refuses("action 5 in state 8 sum to 0.9"));
  EXPECT_THAT([] { grid_world({"S.", "G", "."}); }, refuses("must be 2 of the letters"));
}

}  // namespace
}  // namespace widrow::test
