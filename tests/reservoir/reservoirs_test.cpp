#include <rapidcheck/gtest.h>

#include <nlohmann/json.hpp>

#include "kernels/each_target.h"
#include "reservoir/signals.h"
#include "widrow/core/archive.h"

namespace widrow::test {
namespace {

/// The rate at which repeated products grow, which is the spectral radius in the long run.
double growth_rate(const Links& links) {
  constexpr int turns = 4000;
  Vector from = Vector::LinSpaced(links.ring_size(), 1, 2);
  Vector to = from;
  double log_growth = 0;
  for (int turn = 0; turn < 2 * turns; ++turn) {
    links.multiply(1, from.data(), to.data());
    double squares = 0;
    for (const double value : std::span(to.data(), links.units())) squares += value * value;
    for (double& value : std::span(to.data(), links.units())) value /= std::sqrt(squares);
    if (turn >= turns) log_growth += std::log(squares) / 2;
    from.swap(to);
  }
  return std::exp(log_growth / turns);
}

TEST(Links, HaveTheSpectralRadiusThatWasAskedFor) {
  for (const Index units : {1, 2, 3, 9, 48, 49, 100, 203})
    for (const double connectivity : {0.0, 0.02, 0.3}) {
      const Links links = Links::with_unit_radius(units, connectivity, units);
      EXPECT_TRUE(links.matrix().allFinite());
      EXPECT_NEAR(growth_rate(links), 1, 2e-3) << units << " units at " << connectivity;
    }
}

TEST(Links, AreTheSameFromOneSeedAndDifferFromAnother) {
  const Matrix first = Links::with_unit_radius(120, 0.05, 7).matrix();
  EXPECT_EQ(gap(first, Links::with_unit_radius(120, 0.05, 7).matrix()), 0);
  EXPECT_GT(gap(first, Links::with_unit_radius(120, 0.05, 8).matrix()), 0.1);
  for (Index unit = 0; unit < 120; ++unit) EXPECT_EQ((first.row(unit).array() != 0).count(), 6);
}

TEST(Links, RefuseWhatCannotBeBuilt) {
  EXPECT_THAT([] { Links::random(0, {}, 0); }, refuses("units is 0"));
  EXPECT_THAT([] { Links::random(5, missing, 0); }, refuses("connectivity is nan"));
  EXPECT_THAT([] { echo(5, 1, 0, {.leak = 0}); }, refuses("leak is '0'"));
  EXPECT_THAT([] { echo(5, 0); }, refuses("needs an input"));
}

RC_GTEST_PROP(Links, MultiplyAsTheirMatrixDoes, (std::uint8_t seed)) {
  Random random(seed);
  const Links links = Links::random(1 + random.below(70), random.uniform(), seed);
  Vector sources = random_matrix(links.ring_size(), 1, random);
  Vector net(links.length());
  links.multiply(0.7, sources.data(), net.data());
  const Matrix expected = 0.7 * links.matrix().lazyProduct(sources.head(links.units()));
  RC_ASSERT(gap(net.head(links.units()).transpose(), expected.transpose()) < 1e-13);
}

/// Program::run is plain loops, written without regard to the kernels.
double gap_from_program(const Reservoir& reservoir, const Matrix& inputs) {
  Program program(inputs.cols());
  program.add_output("features", reservoir.add_steps(program, Program::input));
  return gap(program.run(inputs)[0], features_of(reservoir, inputs));
}

using ReservoirKernels = EachTarget;
INSTANTIATE_TEST_SUITE_P(All, ReservoirKernels, testing::ValuesIn(instruction_sets()));

TEST_P(ReservoirKernels, EchoStatesFollowTheirProgram) {
  const Matrix inputs = plant_rows(40, 1).inputs;
  for (const Index units : {3, 16, 45})
    EXPECT_LT(gap_from_program(*echo(units, 1, 1, {.leak = 0.4, .squares = true}), inputs), 1e-13);
  for (const double scale : {1e-6, 1.0, 10.0, 1e6})  // all of tanh's range
    EXPECT_LT(
        gap_from_program(*echo(45, 2, 0, {.spectral_radius = 0.1, .input_scale = scale}), inputs),
        5e-15);
}

TEST_P(ReservoirKernels, SpikingNeuronsFollowTheirProgram) {
  const Matrix inputs = 2 * plant_rows(40, 1).inputs;
  for (const SpikeCode code :
       {SpikeCode::population, SpikeCode::rate, SpikeCode::delta, SpikeCode::current}) {
    const auto reservoir = liquid(45, 2, {.encoder = code, .refractory = 2});
    EXPECT_GT(reservoir->spikes(inputs).rows(), 100);
    EXPECT_LT(gap_from_program(*reservoir, inputs), 1e-12) << name_of(code);
  }
}

TEST(EchoReservoir, ForgetsItsStartAndDependsOnItsRadius) {
  const Matrix inputs = plant_rows(300, 1).inputs;
  const auto reservoir = echo(50, 2, 0, {.spectral_radius = 0.9, .leak = 0.5});
  const Matrix all = features_of(*reservoir, inputs);
  const auto faded = static_cast<Index>(fading_times * reservoir->time_constant());
  const Matrix late = features_of(*reservoir, inputs.bottomRows(faded));
  EXPECT_GT(gap(late.row(0), all.row(300 - faded)), 0.01);
  EXPECT_LT(gap(late.bottomRows(1), all.bottomRows(1)), 1e-6);
  EXPECT_GT(gap(all, features_of(*echo(50, 2, 0, {.spectral_radius = 0.5, .leak = 0.5}), inputs)),
            0.05);
}

TEST(LiquidReservoir, FiresAtTheRateThatTheEquationGives) {
  // Under a steady current I, a neuron takes membrane_time ln(I / (I - 1)) to reach the threshold.
  const LiquidSettings settings{
      .encoder = SpikeCode::current, .ticks = 100, .refractory = 30, .weight_scale = 0};
  const auto reservoir = liquid(20, 1, settings);
  const Matrix currents = from_array(reservoir->to_json().at("input_weights"));
  const Matrix spikes = reservoir->spikes(Matrix::Zero(30, 1));
  for (Index unit = 0; unit < 20; ++unit) {
    std::vector<double> times;
    for (Index k = 0; k < spikes.rows(); ++k)
      if (spikes(k, 1) == unit) times.push_back(spikes(k, 0));
    const double current = currents(0, unit);
    ASSERT_EQ(times.size() > 1, current > 1) << current;
    if (current > 1) {
      EXPECT_NEAR(times[1] - times[0], 0.3 + std::log(current / (current - 1)), 0.011);
    }
  }
}

TEST(LiquidReservoir, NeuronsOnlyExciteOrOnlyInhibit) {
  const auto reservoir = liquid(50, 1);
  const Matrix weights = reservoir->links().matrix();
  EXPECT_EQ(reservoir->excitatory(), 40);
  EXPECT_GE(weights.leftCols(40).minCoeff(), 0);
  EXPECT_LE(weights.rightCols(10).maxCoeff(), 0);
  EXPECT_LT(weights.minCoeff(), 0);
  reservoir->figure().check();
}

TEST(SpikeEncoder, SpikesStandForTheValue) {
  const auto counts = [](SpikeCode code, double value) {
    const SpikeEncoder encoder{code, 1};
    Vector levels(encoder.channels());
    Vector state = Vector::Zero(encoder.channels());
    Vector spikes = state;
    Vector total = state;
    encoder.set_levels(&value, levels.data());
    for (int tick = 0; tick < 100; ++tick) {
      encoder.tick(levels.data(), state.data(), spikes.data());
      total += spikes;
    }
    return std::vector(total.begin(), total.end());
  };
  using testing::ElementsAre;
  EXPECT_THAT(counts(SpikeCode::rate, -1.5), ElementsAre(0, 50));
  EXPECT_THAT(counts(SpikeCode::delta, 1.1), ElementsAre(4, 0));
  EXPECT_THAT(counts(SpikeCode::population, 0.5), ElementsAre(0, 1, 36, 100, 36, 1));
  EXPECT_THAT(counts(SpikeCode::current, 0.5), ElementsAre(50));
}

}  // namespace
}  // namespace widrow::test
