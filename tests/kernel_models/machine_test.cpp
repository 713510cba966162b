// A trained kernel machine: its outputs, derivatives, steps and file.
#include <nlohmann/json.hpp>

#include "distance/kernel/prior_loss.h"
#include "kernel_models/plain_kernels.h"
#include "optimize/dense/product.h"
#include "widrow/core/archive.h"

namespace widrow::test {
namespace {

using Link = KernelMachine::Link;

KernelMachine random_machine(Kernel kernel, Link link, Index pieces) {
  Random random(5);
  const Matrix rows = random_matrix(300, 3, random).array().cube();
  const InputMap map = starting_map(kernel, rows, pieces);
  KernelMachine::Parts parts{
      kernel, map, map.apply(rows), random_matrix(3, 300, random), random_matrix(3, 1, random),
      link};
  if (link == Link::normalized) {
    parts.weights.row(2).array() += 2;
    parts.bias.setZero();
  }
  return KernelMachine(parts);
}

void for_each_machine(const std::function<void(const KernelMachine&, const Matrix&)>& check) {
  Random random(6);
  const Matrix x = 1.5 * random_matrix(8, 3, random);
  for (const Kernel kernel : every_kernel)
    for (const Link link : {Link::linear, Link::softmax, Link::normalized})
      for (const Index pieces : {1, 5})
        if (link != Link::normalized || pairing_of(kernel).profile == Profile::exponential) {
          SCOPED_TRACE(name_of(kernel) + ' ' + name_of(link) + ' ' + std::to_string(pieces));
          check(random_machine(kernel, link, pieces), x);
        }
}

TEST(KernelMachine, EqualsItsFormulaItsStepsAndItsCopyFromAFile) {
  for_each_machine([](const KernelMachine& machine, const Matrix& x) {
    const KernelMachine::Parts& parts = machine.parts();
    Matrix expected = times_transposed(
        plain_kernel(parts.kernel, parts.map.apply(x), parts.centres), parts.weights);
    expected.rowwise() += parts.bias.transpose();
    for (Index i = 0; i < x.rows(); ++i) {
      if (parts.link == Link::softmax)
        expected.row(i) = expected.row(i).array().exp() / expected.row(i).array().exp().sum();
      if (parts.link == Link::normalized) expected.row(i) /= double{expected(i, 2)};
    }
    const Matrix found = machine.predict(x);
    EXPECT_LT(gap(found, expected.leftCols(machine.output_count())), 1e-11);
    Program program(3);
    program.add_output("y", machine.add_steps(program, Program::input));
    EXPECT_LT(gap(program.run(x)[0], found), 1e-11);
    EXPECT_EQ(gap(KernelMachine::from_json(machine.to_json()).predict(x), found), 0);
  });
}

TEST(KernelMachine, DerivativesEqualFiniteDifferences) {
  for_each_machine([](const KernelMachine& machine, const Matrix& x) {
    const Matrix slopes = machine.input_derivatives(x);
    for (Index j = 0; j < 3; ++j) {
      const Eigen::RowVector3d step = 1e-7 * Eigen::RowVector3d::Unit(j);
      const Matrix rises =
          (machine.predict(x.rowwise() + step) - machine.predict(x.rowwise() - step)) / 2e-7;
      for (Index o = 0; o < rises.cols(); ++o)
        EXPECT_LT(gap(slopes.col(3 * o + j), rises.col(o)), 1e-5);
    }
  });
}

TEST(KernelMachine, StaysFiniteFarFromEveryCentre) {
  for_each_machine([](const KernelMachine& machine, const Matrix& x) {
    EXPECT_TRUE(machine.predict(1e200 * x).allFinite());
    Program program(3);
    program.add_output("y", machine.add_steps(program, Program::input));
    EXPECT_TRUE(program.run(1e30 * x, /*float32=*/true)[0].allFinite());
  });
}

TEST(KernelMachine, RefusesAFileWhosePartsDisagree) {
  const Json good = random_machine(Kernel::matern32, Link::linear, 3).to_json();
  const auto read_with = [&](const char* key, const Json& value) {
    return [=] {
      Json tree = good;
      tree[key] = value;
      KernelMachine::from_json(tree);
    };
  };
  EXPECT_THAT(read_with("weights", to_array(Matrix::Zero(3, 7))), refuses("agree in size"));
  EXPECT_THAT(read_with("slopes", to_array(Matrix::Zero(3, 0))), refuses("agree in size"));
  EXPECT_THAT(read_with("bias", to_array(Matrix::Constant(3, 1, missing))), refuses("finite"));
  EXPECT_THAT(read_with("knots", to_array(Matrix::Identity(3, 2))), refuses("rising order"));
  EXPECT_THAT(read_with("link", "normalized"), refuses("gaussian or laplacian"));
}

}  // namespace
}  // namespace widrow::test
