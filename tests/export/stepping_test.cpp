// The operations that networks do not need, and state, in each language.
#include <nlohmann/json.hpp>

#include "export/workbench.h"
#include "widrow/core/error.h"
#include "widrow/export/export.h"
#include "widrow/fit/lower.h"

namespace widrow::test {
namespace {

/// Of two inputs: the sum of the distances to the two nearest of some points, through each of the
/// rarer functions. With `remembers`, a delay line and a leaky sum follow.
class Assorted final : public Model, public Programmable {
 public:
  explicit Assorted(bool remembers) : remembers_(remembers) {}

  std::string kind() const override { return "assorted"; }
  std::string summary() const override { return kind(); }
  Index input_count() const override { return 2; }
  Index output_count() const override { return 2; }
  Json to_json() const override { return {}; }

  Matrix predict(MatrixView x) const override {
    Matrix y(x.rows(), 2);
    std::array<double, 3> memory{0.5, 0.25, 0};
    for (Index row = 0; row < x.rows(); ++row) {
      Vector far = (points_.rowwise() - x.row(row)).rowwise().norm();
      std::ranges::sort(far);
      const double walk = (points_.rowwise() - x.row(row)).cwiseAbs().rowwise().sum().minCoeff();
      y.row(row) << far[0] + far[1],
          std::asin(std::cos(walk) / 2) + std::pow(std::sin(walk), 2) + std::floor(walk);
      if (!remembers_) continue;
      memory = {y(row, 0), memory[0], y(row, 1) + memory[1] + memory[2] / 2};
      y(row, 1) = memory[2];
    }
    return y;
  }

  Program::Value add_steps(Program& p, Program::Value x) const override {
    using enum Program::Function;
    const auto squares = p.distance(square, points_, x);
    const auto near = p.reduce(add, p.map(multiply, p.least(squares, 2), p.map(sqrt, squares)));
    const auto walk = p.reduce(minimum, p.distance(absolute, points_, x));
    auto waves = p.map(add, p.map(asin, p.map_with(divide, p.map(cos, walk), 2)),
                       p.map(square, p.map(sin, walk)));
    waves = p.map(add, waves, p.map(floor, walk));
    if (remembers_) {
      const auto last = p.state(Vector::Constant(1, 0.5));
      const auto before = p.state(Vector::Constant(1, 0.25));
      const auto sum = p.state(Vector::Zero(1));
      waves = p.map(add, p.map(add, waves, before), p.map_with(divide, sum, 2));
      p.remember(last, near);
      p.remember(before, last);
      p.remember(sum, waves);
    }
    return p.join({near, waves});
  }

 private:
  bool remembers_;
  Matrix points_{{0, 0}, {1, 0}, {1, 0}, {-0.5, 0.75}, {1, 0}};  // with ties
};

constexpr const char* assorted_c = R"(#include <stdio.h>
#include "m.c"
int main(void) {
  double x[2], y[2];
  FILE *in = fopen("x", "rb"), *out = fopen("c.out", "wb");
#ifdef STEPS
  widrow_state state;
  widrow_reset(&state);
#define widrow_predict(x, y) widrow_step(&state, x, y)
#define widrow_in_range(x) widrow_in_range(&state, x)
#endif
  while (fread(x, 8, 2, in) == 2) widrow_predict(x, y), fwrite(y, 8, 2, out);
  return fclose(out) || widrow_self_test() || !widrow_in_range(x);
}
)";

constexpr const char* assorted_python = R"(import json, math, numpy as np, onnx, onnxruntime, m
x = np.fromfile("x").reshape(-1, 2)
steps = hasattr(m, "simulate")
assert m.in_range(x).all()
if steps:
    start, state = m.simulate(x[:4])
    np.vstack([start, m.simulate(x[4:], state=state)[0]]).tofile("py.out")
else:
    m.predict(x).tofile("py.out")

onnx.checker.check_model("m.onnx", full_check=True)
session = onnxruntime.InferenceSession("m.onnx")
first = json.loads(session.get_modelmeta().custom_metadata_map.get("initial_state", "[]"))
state, y = {"state": np.array([first])} if steps else {}, []
for row in x:
    results = session.run(None, {"x": row[None], **state})
    y.append(results[0])
    state = {"state": results[-1]} if steps else {}
np.vstack(y).tofile("onnx.out")

names = {**vars(math), "place": lambda items, i: np.argsort(items, kind="stable").tolist().index(i - 1) + 1}
values, y = {f"next_state{j + 1}": value for j, value in enumerate(first)}, []
for row in x:
    values = {name[5:]: value for name, value in values.items() if name.startswith("next_")}
    values.update(x1=row[0], x2=row[1])
    exec(open("m.txt").read().replace("^", "**"), names, values)
    y.append([values["y1"], values["y2"]])
np.array(y).tofile("txt.out")
)";

class AssortedExport : public Workbench, public testing::WithParamInterface<bool> {};

TEST_P(AssortedExport, MatchesPlainArithmeticInEachLanguage) {
  const std::string interpreter = WIDROW_SOURCE_DIR "/build/python-venv/bin/python";
  if (!has(interpreter) || !has("octave-cli"))
    GTEST_SKIP() << "needs Octave and build/python-venv, which make test sets up";
  const Encoding encoding{
      .inputs = {{.name = "a", .range = {-1, 1}}, {.name = "b", .range = {-1, 1}}},
      .targets = {{"near"}, {"waves"}},
      .features = {{0}, {1}},
      .outputs = {{0}, {1}}};
  const Predictor predictor(encoding, std::make_shared<const Assorted>(GetParam()));
  Random random(1);
  const Matrix x = random_matrix(12, 2, random);
  const Matrix expected = predictor.model().predict(x);
  EXPECT_LT(gap(lower(predictor).run(x)[0], expected), 1e-14);

  for (const char* name : {"m.c", "m.py", "m.onnx", "m.m", "m.txt"})
    export_model(predictor, folder / name);
  write_numbers("x", x);
  write("main.c", assorted_c);
  write("main.py", assorted_python);
  ASSERT_TRUE(runs(fmt::format(
      "cc -std=c99 -Wall -Wextra -pedantic -Werror -Wconversion {} main.c -lm && ./a.out",
      GetParam() ? "-DSTEPS" : "")));
  ASSERT_TRUE(runs(fmt::format("'{}' main.py", interpreter)));
  ASSERT_TRUE(runs(
      R"(octave-cli -qfH --eval "f = fopen('m.out', 'w'); fwrite(f, m(fread(fopen('x'), [2, Inf], 'double')), 'double'); fclose(f);")"));
  for (const char* name : {"c.out", "py.out", "onnx.out", "m.out", "txt.out"})
    EXPECT_LT(gap(read_numbers(name, 2), expected), 1e-12) << name;
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutState, AssortedExport, testing::Bool());

}  // namespace
}  // namespace widrow::test
