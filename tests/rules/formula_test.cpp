#include "widrow/fit/formula.h"

#include <bit>
#include <nlohmann/json.hpp>

#include "fit/formula/genes.h"
#include "fit/tables.h"
#include "widrow/core/archive.h"
#include "widrow/fit/lower.h"
#include "widrow/network/simulate.h"

namespace widrow::test {
namespace {

std::string formula_of(const FitResult& result, int number = 0) {
  return result.report.details->at("formulas").at(number);
}

FitResult evolved(const Table& table, FormulaOptions options = {}, FitOptions fitting = {}) {
  fitting.task = fitting.task.value_or(Task::regression);
  return fit(table, FormulaLearner(std::move(options)), fitting);
}

Table table_of(const std::string& name, Index rows, Range range,
               const std::function<double(double)>& f, int seed = 1) {
  Random random(seed);
  const Column x =
      numbers(name, rows, [&](Index) { return random.uniform(range.low, range.high); });
  return {{x, numbers("y", rows, [&](Index row) { return f(x.values[row]); })}};
}

TEST(Gep, RecoversTheQuarticPolynomial) {
  for (int seed = 0; seed < 10; ++seed) {
    const Table table =
        table_of("x", 24, {-1, 1}, [](double x) { return (x * x + 1) * (x + 1) * x; }, seed);
    const FitResult result = evolved(table, {}, {.seed = seed});
    EXPECT_EQ(formula_of(result), "x^4 + x^3 + x^2 + x") << seed;
    EXPECT_EQ(result.report.scoring, Scoring::holdout);
    EXPECT_LT(result.report.targets[0].model.rmse, 1e-12);
  }
}

TEST(Gep, FindsConstantsInsideFunctionsAndInLargeUnits) {
  EXPECT_EQ(formula_of(evolved(table_of(
                "t", 60, {0, 4}, [](double t) { return 2.75 * std::exp(-0.83 * t) + 0.4; }))),
            "2.75*exp(-0.83*t) + 0.4");
  const Table orbits =
      table_of("radius (km)", 40, {5e7, 4e9}, [](double r) { return 2e-10 * std::pow(r, 1.5); });
  const FitResult kepler = evolved(orbits);
  EXPECT_THAT(formula_of(kepler), testing::HasSubstr("[radius (km)]"));
  EXPECT_NEAR(kepler.predictor.predict(Matrix{{1e12}})(0, 0), 2e8, 1);
}

TEST(Gep, InventsNothingForNoiseAndLittleForANoisyLaw) {
  const Surface one = [](double, double) { return 1; };
  EXPECT_THAT(evolved(surface_table(200, 1, one, one), {.generations = 40}).report.summary,
              testing::HasSubstr(" 1 symbol"));
  const FitResult result = evolved(wave_table(300), {.generations = 40});
  EXPECT_LT(rmse_on(result, wave_table(500, 2, 0)), 0.03) << formula_of(result);
}

TEST(Gep, GivesEachTargetItsOwnFormula) {
  Table table = surface_table(
      50, 1, [](double a, double b) { return a * b; }, [](double, double) { return 0; });
  table.columns.push_back(numbers("z", 50, [&](Index row) {
    return row % 5 == 0 ? missing : 3 - table.columns[1].values[row];
  }));
  const FitResult result = evolved(table, {}, {.target = {"y", "z"}, .effort = Effort::quick});
  EXPECT_EQ(formula_of(result, 0), "a*b");
  EXPECT_EQ(formula_of(result, 1), "-b + 3");
}

TEST(Gep, EvolvesASmallNetworkForThreeBitParity) {
  Table table;
  for (unsigned bit = 0; bit < 3; ++bit)
    table.columns.push_back(
        numbers(std::string(1, "abc"[bit]), 160, [&](unsigned row) { return row >> bit & 1U; }));
  table.columns.push_back(
      numbers("y", 160, [](unsigned row) { return std::popcount(row % 8) % 2; }));
  for (const Task task : {Task::regression, Task::classification}) {
    const FitResult result = evolved(table, {.evolve = Evolved::network}, {.task = task});
    EXPECT_EQ(result.report.model, "net");
    EXPECT_LE(result.report.details->at("hidden_units"), 4);
    const Matrix y =
        predict_table(Predictor::from_bytes(result.predictor.to_bytes()), table).rightCols(1);
    EXPECT_LT(gap(y, Eigen::Map<const Vector>(table.columns[3].values.data(), 160)), 0.01);
  }
}

TEST(Genes, AreReadBreadthFirst) {
  using enum Formula::Operation;
  const gep::Alphabet alphabet({.head = 4}, 4, 0);
  const gep::Gene gene{{sqrt},        {multiply},    {add},         {subtract},   {variable, 0},
                       {variable, 1}, {variable, 2}, {variable, 3}, {variable, 0}};
  EXPECT_EQ(alphabet.express(gene).text(), "sqrt((x0 + x1)*(x2 - x3))");
  EXPECT_EQ(alphabet.expressed_length(gene), 8);
}

TEST(Genes, StayValidUnderBreedingAndMeanTheSameInEveryForm) {
  Random random(1);
  const Matrix x = random_matrix(9, 3, random).array() + 1.5;
  const std::vector<Range> box(3, {0.5, 2.5});
  int defined = 0;
  for (const Evolved kind : {Evolved::formula, Evolved::network}) {
    const gep::Alphabet alphabet({.evolve = kind, .head = 5}, 3, 3);
    const auto fresh = [&] {
      return gep::Chromosome{alphabet.random_gene(random), alphabet.random_gene(random)};
    };
    gep::Chromosome genes = fresh();
    for (int generation = 0; generation < 400; ++generation) {
      alphabet.breed(genes, fresh(), random);
      const gep::Gene& gene = genes[generation % 2];
      ASSERT_TRUE(alphabet.read(gep::Alphabet::write(gene)) == gene);
      const Formula formula = alphabet.express(gene);
      const std::optional<Range> range = gep::bounds(formula, box);
      if (!range) continue;
      ++defined;
      SCOPED_TRACE(formula.text());
      const Vector values = formula.evaluate(x);
      const double tolerance = 1e-8 * (1 + values.cwiseAbs().maxCoeff());
      EXPECT_GE(values.minCoeff(), range->low - tolerance);
      EXPECT_LE(values.maxCoeff(), range->high + tolerance);
      for (const bool expand : {false, true})
        EXPECT_LT(gap(gep::simplified(formula, expand).evaluate(x), values), tolerance);
      Program program(3);
      program.add_output("y", formula.add_steps(program, Program::input));
      EXPECT_LT(gap(program.run(x)[0], values), tolerance);
      if (kind == Evolved::formula) continue;
      Network network;
      network.add_input(3);
      network.outputs = {network.add_layer(1, Transfer::linear)};
      alphabet.add_units(gene, network, 0, Vector::Ones(1));
      EXPECT_LT(gap(predict(network, x), values), tolerance);
    }
  }
  EXPECT_GT(defined, 600);
}

TEST(FormulaModel, RefusesADamagedFormula) {
  const Matrix scaling{{0, 1}};
  Json tree = FormulaModel({gep::variable(0)}, scaling, scaling, {}).to_json();
  const double variable = static_cast<int>(Formula::Operation::variable);
  const double sine = static_cast<int>(Formula::Operation::sin);
  for (const Matrix& symbols :
       {Matrix{{variable, 1}}, Matrix{{variable, missing}}, Matrix{{99, 0}},
        Matrix{{0, 0}, {variable, 0}}, Matrix(Matrix::Constant(100000, 2, sine))}) {
    tree["formulas"][0] = to_array(symbols);
    EXPECT_THROW(FormulaModel::from_json(tree), InvalidArgument);
  }
}

}  // namespace
}  // namespace widrow::test
