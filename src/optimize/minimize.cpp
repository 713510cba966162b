#include "widrow/optimize/minimize.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "optimize/stepper.h"
#include "widrow/core/archive.h"
#include "widrow/core/error.h"

namespace widrow {
namespace {

constexpr std::array epoch_fields{&Epoch::loss,     &Epoch::validation_loss,      &Epoch::gradient,
                                  &Epoch::damping,  &Epoch::effective_parameters, &Epoch::seconds,
                                  &Epoch::step_size};

template <class Needed>
Needed& objective_as(Objective& objective, Trainer trainer, const char* offer) {
  if (auto* able = dynamic_cast<Needed*>(&objective)) return *able;
  throw InvalidArgument(
      fmt::format("trainer {} needs an objective with {}", name_of(trainer), offer));
}

std::unique_ptr<Stepper> make_stepper(Objective& objective, Vector start,
                                      const TrainOptions& options) {
  using enum Trainer;
  const Trainer trainer = options.trainer;
  if (is_gradient_free(trainer)) return make_gradient_free(objective, std::move(start), options);
  if (trainer == lm || trainer == bayes) {
    auto& able = objective_as<GaussNewtonObjective>(objective, trainer, "a linearisation");
    check_memory(able.linearization_bytes(), trainer, able.size());
    return make_levenberg_marquardt(able, std::move(start), options);
  }
  const auto make = uses_batches(trainer)                                ? make_mini_batch
                    : trainer == lbfgs || trainer == scg                 ? make_full_batch
                    : trainer == cg || trainer == bfgs || trainer == oss ? make_line_searcher
                                                                         : make_weightwise;
  return make(objective_as<GradientObjective>(objective, trainer, "a gradient"), std::move(start),
              options);
}

std::string explain(StopReason reason, const Epoch& last, int best_epoch,
                    const TrainOptions& options) {
  switch (reason) {
    case StopReason::max_epochs: return fmt::format("reached max_epochs, {}", options.max_epochs);
    case StopReason::max_seconds:
      return fmt::format("reached max_seconds, {}", options.max_seconds);
    case StopReason::goal:
      return fmt::format("loss {:.3g} met the goal, {:.3g}", last.loss, options.goal);
    case StopReason::small_gradient:
      return fmt::format("gradient {:.2g} is within min_gradient, {:.2g}", last.gradient,
                         options.min_gradient);
    case StopReason::converged: return fmt::format("the loss has settled at {:.3g}", last.loss);
    case StopReason::no_descent:
      return fmt::format("no step lowers the loss from {:.3g}", last.loss);
    case StopReason::validation:
      return fmt::format("the validation loss was least at epoch {}", best_epoch);
    case StopReason::callback: return "asked to stop";
    case StopReason::diverged:
      return fmt::format(
          "the loss or its gradient ceased to be finite after epoch {}; scale the "
          "data or lower the learning rate",
          last.number);
  }
  return {};
}

}  // namespace

Minimizer::Minimizer(Objective& objective, Vector start, const TrainOptions& options,
                     Objective* validation)
    : options_(options), objective_(objective), validation_(validation) {
  check_options(options);
  if (start.size() != objective.size() || start.size() == 0)
    throw InvalidArgument(
        fmt::format("there are {} starting weights for an objective of {}; both must "
                    "be the same, and at least one",
                    start.size(), objective.size()));
  stepper_ = make_stepper(objective, std::move(start), options);
  if (!std::isfinite(stepper_->value()))
    throw InvalidArgument(
        fmt::format("the loss at the starting point is {}; scale the data or start elsewhere",
                    stepper_->value()));
  record_epoch(0);
}

Minimizer::~Minimizer() = default;

void Minimizer::record_epoch(double seconds) {
  Epoch epoch{.number = static_cast<int>(history_.size()),
              .loss = stepper_->value() * objective_.loss_scale(),
              .seconds = seconds};
  if (validation_)
    epoch.validation_loss = validation_->value(stepper_->weights()) * validation_->loss_scale();
  stepper_->annotate(epoch);
  if (history_.empty() || !validation_ ||
      epoch.validation_loss < history_[best_epoch_].validation_loss) {
    best_epoch_ = epoch.number;
    best_weights_ = stepper_->weights();
  }
  history_.push_back(epoch);
}

std::optional<StopReason> Minimizer::limit_reached() const {
  const Epoch& last = history_.back();
  if (last.loss <= options_.goal) return StopReason::goal;
  if (last.number - best_epoch_ >= options_.patience) return StopReason::validation;
  if (last.number >= options_.max_epochs) return StopReason::max_epochs;
  if (last.seconds >= options_.max_seconds) return StopReason::max_seconds;
  constexpr int window = 10;
  if (last.number >= window && stepper_->can_settle()) {
    const auto [low, high] =
        std::ranges::minmax(std::span(history_).last(window + 1), {}, &Epoch::loss);
    if (high.loss - low.loss < options_.tolerance * std::abs(high.loss))
      return StopReason::converged;
  }
  return std::nullopt;
}

bool Minimizer::step() {
  if (!stopped_) stopped_ = limit_reached();
  if (stopped_) return false;
  const auto start = std::chrono::steady_clock::now();
  Epoch& last = history_.back();
  last.gradient = stepper_->prepare() * objective_.loss_scale();
  if (last.gradient <= options_.min_gradient)
    stopped_ = StopReason::small_gradient;
  else if (!stepper_->step(last.number + 1))
    stopped_ = std::isfinite(last.gradient) ? StopReason::no_descent : StopReason::diverged;
  else if (!std::isfinite(stepper_->value()) || !stepper_->weights().allFinite())
    stopped_ = StopReason::diverged;
  if (stopped_) return false;
  record_epoch(last.seconds +
               std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  return true;
}

void Minimizer::run(const EpochCallback& callback) {
  do {
    if (callback && callback(last_epoch(), stepper_->weights()) == Next::stop && !stopped_)
      stopped_ = limit_reached().value_or(StopReason::callback);
  } while (step());
}

TrainReport Minimizer::report() const {
  const StopReason reason = stopped_.value_or(limit_reached().value_or(StopReason::callback));
  TrainReport report{.trainer = options_.trainer,
                     .stop_reason = reason,
                     .message = explain(reason, last_epoch(), best_epoch_, options_),
                     .epochs = last_epoch().number,
                     .best_epoch = best_epoch_,
                     .loss = history_[best_epoch_].loss,
                     .history = history_};
  stepper_->annotate(report);
  return report;
}

Json Minimizer::save() const {
  Matrix history(history_.size(), epoch_fields.size());
  for (Index i = 0; i < history.rows(); ++i)
    for (Index j = 0; j < history.cols(); ++j) history(i, j) = history_[i].*epoch_fields[j];
  // Limits are tested afresh on restoring. These two reasons come from a step that is not repeated.
  const bool ended = stopped_ == StopReason::no_descent || stopped_ == StopReason::diverged;
  return {{"trainer", name_of(options_.trainer)},
          {"stepper", stepper_->save()},
          {"history", to_array(history)},
          {"best_weights", to_array(best_weights_)},
          {"best_epoch", best_epoch_},
          {"ended", ended ? Json(name_of(*stopped_)) : Json()}};
}

void Minimizer::restore(const Json& state) {
  const Matrix history = from_array(state.at("history"), -1, epoch_fields.size());
  const int best_epoch = state.at("best_epoch");
  if (state.at("trainer") != name_of(options_.trainer) || best_epoch < 0 ||
      best_epoch >= history.rows())
    throw InvalidArgument(
        fmt::format("the saved state is not one of trainer {}", name_of(options_.trainer)));
  stepper_->restore(state.at("stepper"));
  best_weights_ = from_array(state.at("best_weights"), best_weights_.size(), 1);
  best_epoch_ = best_epoch;
  history_.resize(history.rows());
  for (int i = 0; i < history.rows(); ++i) {
    history_[i].number = i;
    for (Index j = 0; j < history.cols(); ++j) history_[i].*epoch_fields[j] = history(i, j);
  }
  stopped_.reset();
  if (const Json& ended = state.at("ended"); !ended.is_null())
    stopped_ = from_name<StopReason>("stop reason", ended.get<std::string>());
}

TrainReport minimize(Objective& objective, Vector& weights, const TrainOptions& options,
                     const EpochCallback& callback, Objective* validation) {
  Minimizer minimizer(objective, weights, options, validation);
  minimizer.run(callback);
  weights = minimizer.best_weights();
  return minimizer.report();
}

}  // namespace widrow
