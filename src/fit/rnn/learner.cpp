#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "fit/rnn/recipe.h"
#include "fit/series/course.h"

namespace widrow {
namespace {

/// What finish() needs of a draft.
struct RnnChoice {
  RnnRecipe recipe;
  std::vector<ResultTable> tables;
  std::vector<TrainedRnn> members;
};

SeriesLearnt committee_of(const SeriesProblem& problem, const RnnWorks& works, RnnChoice choice,
                          std::vector<TrainedRnn> members) {
  std::erase_if(members, [](const TrainedRnn& member) { return member.report.history.empty(); });
  if (members.empty()) return {};
  const NetworkDynamics::Traits traits = works.traits(choice.recipe);
  std::vector<Network> networks;
  networks.reserve(members.size());
  for (const TrainedRnn& member : members) networks.push_back(member.network);
  const Rows sound = sound_members(problem, networks, traits);
  networks.clear();
  choice.members.clear();
  for (const Index k : sound) {
    networks.push_back(members[k].network);
    choice.members.push_back(members[k]);
  }
  auto details = std::make_shared<Json>(Json::object());
  (*details)["hidden"] = choice.recipe.hidden;
  if (problem.per_sequence) (*details)["pooling"] = name_of(choice.recipe.pooling);
  return {std::make_shared<const NetworkDynamics>(std::move(networks), traits),
          name_of(choice.recipe.trainer),
          members[sound.front()].report,
          details,
          choice,
          choice.tables};
}

SeriesLearnt train_committee(const SeriesProblem& problem, const RnnOptions& options,
                             const RnnChoice& choice, const Job& job) {
  constexpr std::array sizes{2, 4, 8};
  const RnnWorks works(problem, options);
  std::vector<TrainedRnn> members(options.committee.value_or(
      sizes[static_cast<int>(problem.effort)] * (choice.recipe.noise > 0 ? 2 : 1)));
  parallel_for(std::ssize(members), [&](Index k) {
    members[k] = works.train(choice.recipe, problem.everything(),
                             job.part(fmt::format("member {}", k + 1), 1.0 / members.size()));
  });
  return committee_of(problem, works, choice, std::move(members));
}

ResultTable designs_table(const SeriesProblem& problem, const std::vector<RnnRecipe>& recipes,
                          const std::vector<double>& errors) {
  const bool classes = !problem.classes.empty();
  ResultTable table{.rows = {{"Designs tried", "Units", "Trainer", "Error"}},
                    .note = classes ? "The error is the log loss on other rows."
                                    : "The error is on other rows, in standard deviations."};
  for (std::size_t k = 0; k < recipes.size(); ++k)
    table.rows.push_back(
        {!problem.per_sequence
             ? std::to_string(k + 1)
             : std::string(recipes[k].pooling == Pooling::mean ? "mean of all steps"
                                                               : "last step") +
                   (recipes[k].noise > 0 ? ", with noise" : ""),
         fmt::to_string(fmt::join(recipes[k].hidden, ",")), name_of(recipes[k].trainer),
         std::isinf(errors[k])
             ? "diverges"
             : fmt::format("{:#.3g}", classes ? errors[k] : std::sqrt(errors[k]))});
  return table;
}

template <Cell cell>
struct GatedLearner final : RnnLearner {
  GatedLearner() : RnnLearner({.cell = cell}) {}
};

}  // namespace

void RnnOptions::declare(OptionList& list) {
  if (cell == Cell::none) {
    list.add("architecture", architecture, "How the network remembers");
    list.add("delays", delays,
             "The rows back at which layer_recurrent reads its layers, or time_delay its inputs",
             {0, 100000});
  }
  list.add("hidden", hidden, "The size of each recurrent layer, such as 32,32", {1, 10000});
  list.add("committee", committee, "The most networks to average", {1, 1000});
  list.add("pooling", pooling,
           "Whether a whole recording's target is read at its last step, or is the mean of all");
  list.add("trainer", trainer, "The training algorithm; by default bayes if small, else adam");
  list.add("derivatives", derivatives, "How gradients are found; lm and bayes need none");
  list.add("window", window, "The steps in a block of the hybrid and truncated derivatives", {1});
  list.add("segment", segment, "The rows in each piece that a long recording is cut into", {1});
  list.add("clip", clip, "The greatest norm of a batch's gradient", {1e-100});
  list.add("max_epochs", max_epochs, "The most epochs in a run", {0});
  list.add("learning_rate", learning_rate, "The step size of gd, sgd, adam and quickprop",
           {0, 1e100});
  list.add("batch_size", batch_size, "The most segments or recordings in a step of sgd and adam",
           {1});
  list.add("weight_decay", weight_decay,
           "The penalty on the weights' squares, for scaled data; bayes starts from it",
           {0, 1e100});
}

SeriesLearnt RnnLearner::learn(const SeriesProblem& problem, const Job& job) const {
  const RnnWorks works(problem, options_);
  const std::vector<RnnRecipe> recipes = works.candidates();
  if (recipes.size() == 1) return train_committee(problem, options_, {recipes[0]}, job);

  std::vector<TrainedRnn> trials(recipes.size());
  std::vector<double> errors(recipes.size(), infinity);
  parallel_for(std::ssize(recipes), [&](Index k) {
    trials[k] = works.train(recipes[k], problem.training,
                            job.part(fmt::format("design {}", k + 1), 0.3 / recipes.size()));
    if (!trials[k].report.history.empty())
      errors[k] = network_error(problem, trials[k].network, works.traits(recipes[k]),
                                choosing_rows(problem));
  });
  const Index best = std::ranges::min_element(errors) - errors.begin();
  const RnnChoice choice{recipes[best], {designs_table(problem, recipes, errors)}};
  const Job rest = job.part("committee", 0.7);
  SeriesLearnt learnt = train_committee(problem, options_, choice, rest);
  const bool is_whole = learnt.model && learnt.report.stop_reason != StopReason::callback;
  return is_whole ? learnt : committee_of(problem, works, choice, {trials[best]});
}

SeriesLearnt RnnLearner::finish(const SeriesProblem& problem, const SeriesLearnt& draft,
                                const Job& job) const {
  const auto& choice = std::any_cast<const RnnChoice&>(draft.notes);
  if (problem.per_sequence) return train_committee(problem, options_, choice, job);
  // New starts would make a model unlike the one that the scores and intervals speak for.
  const RnnWorks works(problem, options_);
  std::vector<TrainedRnn> members = choice.members;
  parallel_for(std::ssize(members), [&](Index k) {
    members[k] = works.train(choice.recipe, problem.everything(),
                             job.part(fmt::format("member {}", k + 1), 1.0 / members.size()),
                             &choice.members[k]);
  });
  SeriesLearnt learnt = committee_of(problem, works, choice, std::move(members));
  const std::vector<Stretch> rows = latest_of(problem.everything(), 10000);
  return problem.error(*learnt.model, rows) <= problem.error(*draft.model, rows) ? learnt : draft;
}

Kind lstm_kind() {
  return series_kind<GatedLearner<Cell::lstm>, NetworkDynamics>(
      "lstm", "Layers of long short-term memory cells");
}

Kind gru_kind() {
  return series_kind<GatedLearner<Cell::gru>, NetworkDynamics>("gru",
                                                               "Layers of gated recurrent units");
}

Kind rnn_kind() {
  return series_kind<RnnLearner, NetworkDynamics>(
      "rnn", "An Elman, Jordan, fully recurrent, continuous-time or time-delay network");
}

}  // namespace widrow
