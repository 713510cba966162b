#include "fit/trial.h"

#include <algorithm>
#include <cmath>

#include "fit/study.h"

namespace widrow {
namespace {

/// One field of every trial, stacked. Empty if any trial lacks it.
template <class Field>
Field stack(std::span<const Trial> trials, Field Trial::* field) {
  Index rows = 0;
  for (const Trial& trial : trials) {
    if ((trial.*field).size() == 0) return {};
    rows += (trial.*field).rows();
  }
  Field all(rows, (trials[0].*field).cols());
  for (Index first = 0; const Trial& trial : trials) {
    all.middleRows(first, (trial.*field).rows()) = trial.*field;
    first += (trial.*field).rows();
  }
  return all;
}

/// One target's errors in the trials, in encoded units, where it is known.
struct Errors {
  Matrix features;
  Vector predictions;
  Vector errors;
  Rows row_numbers;

  Errors(const Encoding& encoding, std::span<const Trial> trials, Index target) {
    if (trials.empty()) return;
    Rows numbers;
    for (const Trial& trial : trials)
      numbers.insert(numbers.end(), trial.row_numbers.begin(), trial.row_numbers.end());
    Matrix decoded = stack(trials, &Trial::model);
    if (std::ranges::any_of(encoding.targets, &Variable::log))  // e^x can underflow or overflow
      for (Index j = 0; j < decoded.cols(); ++j)
        if (encoding.targets[j].log)
          decoded.col(j) = decoded.col(j).cwiseMax(1e-300).cwiseMin(1e300);
    const Vector predicted = encoding.encode_targets(decoded).col(target);
    const Vector actual = encoding.encode_targets(stack(trials, &Trial::targets)).col(target);
    Rows known;
    for (Index row = 0; row < actual.size(); ++row) {
      if (std::isnan(actual[row])) continue;
      known.push_back(row);
      row_numbers.push_back(numbers[row]);
    }
    features = encoding.encode_inputs(stack(trials, &Trial::inputs)(known, Eigen::all));
    predictions = predicted(known);
    errors = predictions - actual(known);
  }
};

}  // namespace

void Trial::predict(const Encoding& encoding, const std::shared_ptr<const Model>& fitted,
                    const Baselines& baselines) {
  model = Predictor(encoding, fitted).predict(inputs);
  if (baselines.linear) linear = Predictor(encoding, baselines.linear).predict(inputs);
  mean = baselines.mean.replicate(inputs.rows(), 1);
}

std::vector<TargetReport> score_trials(const Encoding& encoding, std::span<const Trial> trials) {
  const Matrix targets = stack(trials, &Trial::targets);
  const Vector weights = stack(trials, &Trial::weights);
  std::vector<TargetReport> reports(targets.cols());
  const auto score_as = [&](Score TargetReport::* entry, Matrix Trial::* predictions) {
    const Matrix predicted = stack(trials, predictions);
    if (predicted.size() == 0) return;
    for (Index j = 0; Score & result : score(encoding, predicted, targets, weights))
      reports[j++].*entry = std::move(result);
  };
  score_as(&TargetReport::model, &Trial::model);
  score_as(&TargetReport::linear, &Trial::linear);
  score_as(&TargetReport::mean, &Trial::mean);

  Matrix by_trial(trials.size(), targets.cols());
  for (Index i = 0; i < by_trial.rows(); ++i)
    for (Index j = 0; const Score& result :
                      score(encoding, trials[i].model, trials[i].targets, trials[i].weights))
      by_trial(i, j++) = encoding.task == Task::regression ? result.rmse : result.error_rate;
  for (Index j = 0; j < by_trial.cols(); ++j)
    if (const double count = by_trial.rows() - by_trial.col(j).array().isNaN().count(); count > 1)
      reports[j].spread = moments_of(by_trial.col(j)).deviation * std::sqrt(count / (count - 1));
  return reports;
}

std::vector<ErrorBars> learn_error_bars(const Encoding& encoding, std::span<const Trial> held_out,
                                        const Trial* test) {
  constexpr Index enough_test_rows = 30;
  std::vector<ErrorBars> all;
  for (Index target = 0; encoding.task == Task::regression && target < std::ssize(encoding.targets);
       ++target) {
    const Errors inside(encoding, held_out, target);
    const Errors outside(encoding, std::span(test, test ? 1 : 0), target);
    const Errors& main = inside.errors.size() > 0 ? inside : outside;
    if (main.errors.size() == 0) return {};
    all.push_back(ErrorBars::learn(main.features, main.predictions, main.errors, main.row_numbers));
    if (&main == &inside && outside.errors.size() >= enough_test_rows)
      all.back().calibrate(outside.features, outside.predictions, outside.errors);
  }
  return all;
}

}  // namespace widrow
