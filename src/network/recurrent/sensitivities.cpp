#include "network/recurrent/sensitivities.h"

#include <map>

namespace widrow::recurrent {

double* StepSlopes::find(const Engine<double>& engine, const double* records, Index steps,
                         const Rows& seeds) {
  const Index width = engine.width();
  const Index count = steps * std::ssize(seeds);
  double* slopes = slopes_.reserve(count * width);
  batch_.values.resize(count);
  batch_.slopes.resize(count);
  batch_.ends.assign(1, count);
  for (Index t = 0, n = 0; t < steps; ++t) {
    for (const Index seed : seeds) {
      batch_.values[n] = t * width;
      batch_.slopes[n] = n * width;
      kernels::clear_lines(slopes + n * width, engine.schedule.tapped);
      slopes[n++ * width + seed] = 1;
    }
  }
  kernels::run_backward(engine.schedule, engine.data(), records, slopes, batch_, false);
  return slopes;
}

Sensitivities::Sensitivities(const Engine<double>& engine) : engine_(engine) {
  recursion_.stride =
      round_up(engine.weight_count() + kernels::row_multiple<double>, kernels::row_multiple<float>);
  std::map<Index, Index> rows;  // by the value's offset
  const auto row_of = [&](Index value) {
    if (rows.try_emplace(value, std::ssize(seeds_)).second) seeds_.push_back(value);
    return rows[value];
  };
  std::map<Index, Circuit::Place> carried;  // by the slot that delayed taps read
  for (Index number = 0; const Line& line : engine.memory.lines()) {
    const Circuit::Place place = engine.places[number++];
    if (line.list == &State::inputs || line.depth == 0) continue;
    carried[place.delayed] = place;
    depth_ = std::max(depth_, line.depth);
    for (Index i = 0; i < line.size; ++i) row_of(place.own + i);
  }
  for (const Circuit::Output& output : engine.outputs)
    output_rows_.push_back(row_of(output.value) * stride());
  recursion_.rows = std::ssize(seeds_);
  steps_ = std::max(divide_up(16, recursion_.rows), depth_ / 2);

  for (const kernels::Stage& stage : engine.schedule.stages) {
    for (const kernels::Operation& op : stage.operations) {
      for (Index coefficient = op.entering; const kernels::Tap& tap : op.taps) {
        for (Index j = 0; tap.has_slope && j < tap.size; ++j, ++coefficient) {
          if (tap.delay == 0) continue;
          const Circuit::Place place = carried.at(tap.slot);
          recursion_.coefficients.push_back(coefficient);
          recursion_.sources.push_back(row_of(place.own + j) * stride() - tap.delay * step_size());
          if (place.measured >= 0)
            cuts_.push_back({coefficient, place.measured + j - tap.delay * engine.width()});
        }
      }
    }
  }
}

void Sensitivities::propagate(const double* records, Index steps, double* rows) {
  const Index width = engine_.width();
  double* slopes = slopes_.find(engine_, records, steps, seeds_);
  for (Index t = 0; t < steps; ++t)
    for (const Cut cut : cuts_)
      if (!std::isnan(records[t * width + cut.measured]))
        for (Index r = 0; r < recursion_.rows; ++r)
          slopes[(t * recursion_.rows + r) * width + cut.coefficient] = 0;
  kernels::advance_sensitivities(engine_.schedule, recursion_, engine_.data(), records, slopes,
                                 steps, rows);
}

}  // namespace widrow::recurrent
