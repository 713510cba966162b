#include "widrow/reservoir/model.h"

#include <algorithm>
#include <utility>

#include "reservoir/cursor.h"
#include "reservoir/stored.h"
#include "widrow/reservoir/echo.h"
#include "widrow/reservoir/liquid.h"

namespace widrow {
namespace {

/// Runs the model, and keeps `columns` numbers of each row from where pick(cursor, outputs) points.
template <class Pick>
Matrix record_run(const ReservoirModel& model, MatrixView inputs, MatrixView measured,
                  Vector& state, Index columns, const Pick& pick) {
  const bool is_forced = measured.rows() > 0;
  check_columns(model, inputs.cols(), is_forced ? measured.cols() : model.wiring.outputs);
  if (is_forced && measured.rows() != inputs.rows())
    throw InvalidArgument(fmt::format("there are {} rows of inputs but {} of measured outputs",
                                      inputs.rows(), measured.rows()));
  Cursor cursor(model);
  cursor.set_state(state);
  const Matrix weights = Cursor::padded(model.weights);
  Vector outputs(model.wiring.outputs);
  Matrix kept(inputs.rows(), columns);
  for (Index row = 0; row < inputs.rows(); ++row) {
    cursor.advance(inputs.data() + row * inputs.outerStride());
    cursor.score(weights, outputs.data());
    cursor.conclude(outputs.data(), is_forced ? measured.row(row).data() : nullptr);
    std::copy_n(pick(cursor, outputs), columns, kept.row(row).data());
  }
  state = cursor.state();
  return kept;
}

}  // namespace

std::shared_ptr<const Reservoir> Reservoir::from_json(const Json& tree) {
  if (tree.at("kind") == "lsm") return std::make_shared<LiquidReservoir>(tree);
  require_stored(tree.at("kind") == "esn", "kind");
  return std::make_shared<EchoReservoir>(tree);
}

Vector ReservoirModel::initial_state() const { return Cursor(*this).state(); }

Matrix ReservoirModel::run(MatrixView inputs, MatrixView measured, Vector& state) const {
  return record_run(*this, inputs, measured, state, wiring.outputs,
                    [](const Cursor&, const Vector& outputs) { return outputs.data(); });
}

Matrix ReservoirModel::activities(MatrixView inputs, MatrixView measured, Vector& state) const {
  return record_run(*this, inputs, measured, state, reservoir->units(),
                    [](const Cursor& cursor, const Vector&) { return cursor.row() + 1; });
}

Matrix ReservoirModel::drive(MatrixView inputs, MatrixView measured, Vector& state) const {
  return record_run(*this, inputs, measured, state, reservoir->input_count(),
                    [](const Cursor& cursor, const Vector&) { return cursor.drive(); });
}

Program::Value ReservoirModel::add_steps(Program& program, Program::Value drive) const {
  using enum Program::Function;
  using Value = Program::Value;
  Value features = reservoir->add_steps(program, drive);
  if (wiring.pooled) {
    const Value rows = program.state(Vector::Ones(1));
    const Value mean = program.state(Vector::Zero(reservoir->feature_count()));
    const Value next =
        program.map(add, mean, program.map(divide, program.map(subtract, features, mean), rows));
    program.remember(rows, program.map_with(add, rows, 1.0));
    program.remember(mean, next);
    features = program.join({features, next});
  }
  const Value scores =
      program.affine(weights.rightCols(weights.cols() - 1), features, weights.col(0));
  std::vector<Value> targets;
  Index first = 0;
  for (const Index count : wiring.classes) {
    Rows picks(count);
    std::iota(picks.begin(), picks.end(), std::exchange(first, first + count));
    const Value own = program.gather(scores, picks);
    const Value below_top = program.map(subtract, own, program.reduce(maximum, own));
    const Value odds = program.map(exp, program.map_with(multiply, below_top, sharpness));
    targets.push_back(program.map(divide, odds, program.reduce(add, odds)));
  }
  return targets.empty() ? scores : program.join(targets);
}

Json ReservoirModel::to_json() const {
  return {{"reservoir", reservoir->to_json()}, {"feedback", wiring.feedback},
          {"pooled", wiring.pooled},           {"classes", wiring.classes},
          {"readout", to_array(weights)},      {"sharpness", sharpness}};
}

ReservoirModel ReservoirModel::from_json(const Json& tree) {
  ReservoirModel model{.reservoir = Reservoir::from_json(tree.at("reservoir")),
                       .wiring = {.feedback = tree.at("feedback").get<bool>(),
                                  .pooled = tree.at("pooled").get<bool>(),
                                  .classes = tree.at("classes").get<std::vector<Index>>()},
                       .sharpness = tree.at("sharpness").get<double>()};
  model.weights = stored_array(tree, "readout", -1, model.wiring.width(*model.reservoir));
  model.wiring.outputs = model.weights.rows();
  require_stored(model.sharpness > 0 && model.sharpness < 1e6, "sharpness");
  check_wiring(model);
  return model;
}

}  // namespace widrow
