#include <rapidcheck/gtest.h>

#include "export/random_predictor.h"
#include "export/workbench.h"
#include "widrow/export/export.h"
#include "widrow/fit/lower.h"

namespace widrow::test {
namespace {

RC_GTEST_PROP(Lower, GivesWhatThePredictorDoes, (std::uint16_t seed)) {
  const Example example(seed);
  LowerOptions options;
  if (!example.predictor.error_bars().empty()) options.interval = 0.9;
  Index column = 0;
  for (const Matrix& got : lower(example.predictor, options).run(example.x)) {
    RC_ASSERT(gap_with_nan(got, example.expected.middleCols(column, got.cols())) < 1e-10);
    column += got.cols();
  }
  RC_ASSERT(column == example.expected.cols());
}

TEST(Lower, TheFirstOfEqualUnitsWins) {
  Network network = mlp({1, 3}, {.output_transfer = Transfer::winner});
  network.layers[0].bias->values << 0, 1, 1;
  Program program(1);
  program.add_output("y", Committee({network}).add_steps(program, Program::input));
  EXPECT_EQ(gap(program.run(Matrix::Ones(1, 1))[0], Matrix{{0, 1, 0}}), 0);
}

TEST(Program, RefusesStepsThatDoNotFit) {
  using enum Program::Function;
  Program program(3);
  const Program::Value two = program.gather(Program::input, {2, 0});
  EXPECT_THAT([&] { program.map(add, two, Program::input); }, refuses("of one size"));
  EXPECT_THAT([&] { program.map(add, two); }, refuses("two operands"));
  EXPECT_THAT([&] { program.gather(two, {2}); }, refuses("within its operand"));
  EXPECT_THAT([&] { program.join({two, program.constant(1)}); }, refuses("a constant"));
  EXPECT_THAT([&] { program.affine(Matrix::Ones(2, 3), two, Vector::Ones(2)); },
              refuses("a column for each"));
  EXPECT_THAT([&] { program.run(Matrix::Ones(1, 2)); }, refuses("3 inputs"));
}

using Export = Workbench;

TEST_F(Export, RefusesWhatDoesNotSuitAndWritesNothing) {
  const auto exporting = [&](const std::string& name, const ExportOptions& options = {},
                             int seed = 0) {
    return [=, this] { export_model(random_predictor(seed), folder / name, options); };
  };
  EXPECT_THAT(exporting("m.cpp"), refuses("end it in .c, .onnx"));
  EXPECT_THAT(exporting("m.c", {.name = "2 go"}), refuses("must be a letter"));
  EXPECT_THAT(exporting("m.py", {.float32 = true}), refuses("float32 is for .c and .onnx"));
  EXPECT_THAT(exporting("my-model.m"), refuses("names a function after its file"));
  EXPECT_THAT(exporting("tanh.m"), refuses("names a function after its file"));
  EXPECT_THAT(exporting("m.c", {.interval = 1}), refuses("between 0 and 1"));
  EXPECT_THAT(exporting("m.c", {.interval = 0.5}, 1), refuses("has no intervals"));
  EXPECT_THAT(exporting("m.c", {.interval = 0.5}, 3), refuses("a classifier"));
  EXPECT_TRUE(std::filesystem::is_empty(folder / ""));
}

TEST_F(Export, ReplacesItsOwnHeaderButNoOther) {
  export_model(random_predictor(0), folder / "m.c");
  export_model(random_predictor(0), folder / "m.c", {.name = "pump"});
  EXPECT_THAT(read("m.h"), testing::HasSubstr("void pump_predict(const double *x, double *y);"));
  write("main.h", "int mine;");
  EXPECT_THAT([&] { export_model(random_predictor(0), folder / "main.c"); },
              refuses("would overwrite"));
  EXPECT_EQ(read("main.h"), "int mine;");
}

TEST_F(Export, ListsEveryInputInOrderWithItsCodes) {
  const Encoding encoding{.inputs = {{"id", ColumnType::text},
                                     {"site", ColumnType::text, {"north", "South-east"}},
                                     {.name = "flow", .range = {1, 2.5}}},
                          .targets = {{"y"}},
                          .features = {{1, Feature::Kind::level, 1}, {2}},
                          .outputs = {{}}};
  const Predictor predictor(encoding, std::make_shared<const Committee>(std::vector{mlp({2, 1})}));
  const std::vector<std::string> legend{R"("id": not used; NaN will do)",
                                        R"("site": a category, 0 = "north", 1 = "South-east")",
                                        R"("flow": a number, 1 to 2.5 in training)"};
  for (const char* name : {"m.c", "m.onnx", "m.py", "m.m", "m.txt"}) {
    EXPECT_EQ(export_model(predictor, folder / name).inputs, legend);
    for (const std::string& line : legend) EXPECT_THAT(read(name), testing::HasSubstr(line));
  }
  EXPECT_THAT(read("m.h"), testing::HasSubstr("#define WIDROW_X_FLOW 2"));
  EXPECT_THAT(read("m.h"), testing::HasSubstr("#define WIDROW_CODE_SITE_SOUTH_EAST 1"));
}

TEST_F(Export, RefusesFloat32WhereItCannotTellTheInputsApart) {
  Network network = mlp({1, 1});
  network.connections[0].weights.values.setOnes();
  const Encoding encoding{
      .inputs = {{.name = "when", .type = ColumnType::date, .range = {1.7e9, 1.7e9 + 600}}},
      .targets = {{"y"}},
      .features = {{.center = 1.7e9 + 300, .scale = 170}},
      .outputs = {{}}};
  const Predictor predictor(encoding, std::make_shared<const Committee>(std::vector{network}));
  EXPECT_THAT([&] { export_model(predictor, folder / "m.c", {.float32 = true}); },
              refuses("subtract an offset from 'when'"));
}

}  // namespace
}  // namespace widrow::test
