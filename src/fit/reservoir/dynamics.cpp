#include <fmt/format.h>

#include <cmath>

#include "reservoir/stored.h"
#include "widrow/fit/reservoir.h"
#include "widrow/network/steps.h"

namespace widrow {

std::string ReservoirDynamics::summary() const {
  return model.reservoir->summary() + (model.wiring.feedback ? " with output feedback" : "");
}

Program::Value ReservoirDynamics::add_steps(Program& program, Program::Value inputs,
                                            Program::Value measured) const {
  if (!model.wiring.feedback) return model.add_steps(program, inputs);
  const Program::Value fed_back = program.state(Vector::Zero(output_count()));
  const Program::Value outputs =
      model.add_steps(program, input_count() > 0 ? program.join({inputs, fed_back}) : fed_back);
  program.remember(fed_back, add_forcing_steps(program, measured, outputs));
  return outputs;
}

std::vector<Figure> ReservoirDynamics::figures(const FigureNames& /*names*/) const {
  std::vector<Figure> list{model.reservoir->figure()};
  Series line{.mark = Series::Mark::marked_line};
  for (std::size_t k = 0; k < curve.errors.size(); ++k) {
    if (!std::isnormal(curve.errors[k]) || !std::isnormal(curve.penalties[k]) ||
        curve.errors[k] < 0 || curve.penalties[k] < 0)
      continue;
    line.x.push_back(curve.penalties[k]);
    line.y.push_back(std::sqrt(curve.errors[k]));
  }
  if (line.x.size() > 2)
    list.push_back(
        {"The readout's penalty",
         "The error on validation rows, in scaled units, that the penalty was chosen by.",
         Plot{{"Penalty", Axis::Scale::log}, {"RMSE", Axis::Scale::log}, {line}}});
  return list;
}

Matrix ReservoirDynamics::learn_more(const Dataset& rows, double forgetting, bool new_recording) {
  if (!online)
    throw InvalidArgument(
        "this model cannot learn on line, as it gives one answer for a whole sequence or its fit "
        "was stopped; fit it again on all the data");
  if (new_recording) {
    online->state = initial_state();
    online->wait = settling_rows;
  }
  return online->learn(model, rows, forgetting);
}

Json ReservoirDynamics::to_json() const {
  Json tree = model.to_json();
  tree["memory"] = settling_rows;
  Matrix table(2, curve.errors.size());
  std::ranges::copy(curve.penalties, table.row(0).begin());
  std::ranges::copy(curve.errors, table.row(1).begin());
  tree["penalty_curve"] = to_array(table);
  if (online) tree["online"] = online->to_json();
  return tree;
}

ReservoirDynamics ReservoirDynamics::from_json(const Json& tree) {
  ReservoirDynamics dynamics;
  dynamics.model = ReservoirModel::from_json(tree);
  dynamics.settling_rows = stored_count(tree, "memory", 0, Index{1} << 40);
  const Matrix table = from_array(tree.at("penalty_curve"), 2);
  dynamics.curve = {{table.row(0).begin(), table.row(0).end()},
                    {table.row(1).begin(), table.row(1).end()}};
  if (tree.contains("online"))
    dynamics.online = OnlineReadout::from_json(tree.at("online"), dynamics.model);
  return dynamics;
}

}  // namespace widrow
