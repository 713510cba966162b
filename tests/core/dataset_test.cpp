#include "widrow/core/dataset.h"

#include "support/support.h"

namespace widrow::test {
namespace {

Dataset two_samples() { return {Matrix{{1, 2}, {3, 4}}, Matrix{{1, missing}, {2, 3}}}; }

TEST(Dataset, AMissingTargetWeighsNothing) {
  Dataset data = two_samples();
  EXPECT_EQ(data.weight(0, 0), 1);
  EXPECT_EQ(data.weight(0, 1), 0);
  data.weights = Matrix{{5}, {6}};
  EXPECT_EQ(data.weight(0, 1), 0);
  EXPECT_EQ(data.weight(1, 1), 6);
  data.weights = Matrix{{5, 6}, {7, 8}};
  EXPECT_EQ(data.weight(1, 1), 8);
  EXPECT_NO_THROW(data.check());
}

TEST(Dataset, FaultsAreNamed) {
  const auto checking = [](Matrix Dataset::* part, const Matrix& values) {
    Dataset data = two_samples();
    data.*part = values;
    return [data] { data.check(); };
  };
  EXPECT_THAT(checking(&Dataset::targets, Matrix::Zero(3, 1)), refuses("the targets have 3"));
  EXPECT_THAT(checking(&Dataset::weights, Matrix::Ones(2, 3)), refuses("weights are 2 x 3"));
  EXPECT_THAT(checking(&Dataset::inputs, Matrix{{1, 2}, {missing, 4}}),
              refuses("input 1 of sample 2"));
  EXPECT_THAT(checking(&Dataset::targets, Matrix{{1, infinity}, {2, 3}}),
              refuses("target 2 of sample 1"));
  EXPECT_THAT(checking(&Dataset::weights, Matrix{{1}, {-1}}), refuses("not negative"));
}

}  // namespace
}  // namespace widrow::test
