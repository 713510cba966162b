#include "fit/knn/choose.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "fit/knn/probes.h"
#include "widrow/core/archive.h"
#include "widrow/core/error.h"
#include "widrow/core/threads.h"
#include "widrow/fit/iterate.h"

namespace widrow::knn {
namespace {

struct Candidate {
  Metric metric;
  InputScaling scaling;  ///< Learnt scales come from the candidate before.
  bool may_win = true;
};

bool takes_learnt_scales(Metric metric) {
  return metric == Metric::euclidean || metric == Metric::manhattan;
}

/// Many inputs that are never negative, such as counts of words.
bool looks_like_counts(const Encoding& encoding) {
  return encoding.features.size() >= 20 &&
         std::ranges::all_of(encoding.inputs, [](const Variable& input) {
           return !input.levels.empty() || input.range.low >= 0;
         });
}

std::vector<Candidate> list_candidates(const Problem& problem, const KnnOptions& options,
                                       Index rows) {
  using enum InputScaling;
  std::vector<Metric> metrics{Metric::euclidean, Metric::manhattan};
  if (looks_like_counts(problem.encoding) && options.scaling != learnt)
    metrics.push_back(Metric::cosine);
  if (options.metric) metrics = {*options.metric};
  if (options.scaling == learnt && !takes_learnt_scales(metrics[0]))
    throw InvalidArgument(fmt::format(
        "scales are not learnt for the metric {}; leave --scaling out", name_of(metrics[0])));
  if (metrics[0] == Metric::great_circle) return {{metrics[0], none}};
  const Index inputs = problem.data.inputs.cols();
  const auto wanted = [&](InputScaling scaling) {
    return options.scaling.value_or(scaling) == scaling;
  };
  const bool learns =
      options.scaling == learnt || (wanted(learnt) && inputs > 1 && rows > 3 * inputs);
  std::vector<Candidate> all;
  for (const Metric metric : metrics) {
    const bool is_learnt = learns && takes_learnt_scales(metric);
    if (wanted(standard) || is_learnt) all.push_back({metric, standard, wanted(standard)});
    if (is_learnt)
      all.insert(all.end(), 2 + 2 * static_cast<int>(problem.effort), {metric, learnt});
    if (wanted(none) && (inputs > 1 || options.scaling)) all.push_back({metric, none});
  }
  return all;
}

/// 1, 2, 3, 4, 6, 8, 11, ...
Rows counts_to_try(const KnnOptions& options, Index available) {
  if (options.k) return {std::min(*options.k, available)};
  const double most =
      std::min<double>(available, std::clamp(3 * std::sqrt(available), 16.0, 128.0));
  Rows counts;
  for (Index k = 1; k <= most; k += divide_up(k, 3)) counts.push_back(k);
  return counts;
}

class Chooser {
 public:
  Chooser(const Examples& examples, const Problem& problem, const KnnOptions& options,
          const Probes& probes, std::vector<Candidate> candidates)
      : examples_(examples),
        encoding_(problem.encoding),
        probes_(probes),
        may_round_(!options.k),
        candidates_(std::move(candidates)),
        counts_(counts_to_try(options, probes.most_neighbors())),
        results_(Matrix::Constant(std::ssize(candidates_), 3, missing)) {
    for (std::size_t i = 0; i < names(Weighting{}).size(); ++i)
      if (const auto weighting = static_cast<Weighting>(i);
          options.weighting.value_or(weighting) == weighting)
        weightings_.push_back(weighting);
  }

  /// Leaves the best so far in `part`.
  TrainReport run(const Job& job, Part& part) {
    const auto save = [&]() -> Json {
      return {{"recipe", part.recipe.to_json()},
              {"errors", to_array(part.errors)},
              {"results", to_array(results_)},
              {"scales", to_array(next_scales_)},
              {"least", to_array(Matrix::Constant(1, 1, least_))}};
    };
    const auto restore = [&](const Json& tree) {
      part.recipe = Recipe::from_json(tree.at("recipe"));
      part.errors = from_array(tree.at("errors"), -1, 2);
      results_ = from_array(tree.at("results"), results_.rows(), results_.cols());
      next_scales_ = from_array(tree.at("scales"), examples_.inputs.cols(), 1);
      least_ = from_array(tree.at("least"), 1, 1)(0);
    };
    const auto step = [&](int number) -> Iteration::Step {
      return {try_candidate(number, part), number + 1 == results_.rows()};
    };
    return iterate(job, {static_cast<int>(results_.rows()), true, step, save, restore});
  }

  /// Of several rounds of learning, only the best is shown.
  ResultTable table() const {
    ResultTable table{.title = "Neighbours: the distances that were tried",
                      .rows = {{"Metric, scaling and weighting", "k", "Error"}},
                      .note =
                          "The error is the mean squared one, on scaled targets, when each row "
                          "is predicted from others."};
    for (Index i = 0, shown = -1; const Candidate& candidate : candidates_) {
      const auto result = results_.row(i++);
      if (!(result[2] >= 0) || !candidate.may_win) continue;
      if (shown >= 0 && candidate.scaling == InputScaling::learnt &&
          candidates_[shown].scaling == candidate.scaling &&
          candidates_[shown].metric == candidate.metric) {
        if (results_(shown, 2) <= result[2]) continue;
        table.rows.pop_back();
      }
      shown = i - 1;
      const auto weighting = static_cast<Weighting>(std::clamp<int>(result[1], 0, 3));
      table.rows.push_back({fmt::format("{}, {}, {}", name_of(candidate.metric),
                                        name_of(candidate.scaling), name_of(weighting)),
                            fmt::format("{}", result[0]), fmt::format("{:.4g}", result[2])});
    }
    if (table.rows.size() < 3) table.rows.clear();
    return table;
  }

 private:
  double try_candidate(Index number, Part& part) {
    const Candidate candidate = candidates_[number];
    Geometry geometry = Geometry::of(encoding_, candidate.metric, candidate.scaling, may_round_);
    if (candidate.scaling == InputScaling::learnt) geometry.scales = next_scales_;
    const bool leads_on =
        number + 1 < results_.rows() && candidates_[number + 1].scaling == InputScaling::learnt;
    const Index voters = leads_on ? std::min<Index>(32, probes_.most_neighbors()) : 0;
    // Most of the work is in the largest k, which the first candidates show to be needed or not.
    Rows counts = counts_;
    if (number > 0) {
      const double most = std::max(32.0, 2 * results_.col(0).head(number).maxCoeff());
      std::erase_if(counts, [&](Index k) { return k > most && k > counts_[0]; });
    }
    const Probed probed = probes_.find(geometry, std::max(counts.back(), voters));
    if (leads_on) next_scales_ = better_scales(examples_, probed, geometry);

    Matrix errors(counts.size(), weightings_.size());
    parallel_for(errors.size(), 100.0 * errors.size() * probes_.count(), [&](Index task) {
      errors(task) = probe_error(examples_, probed, counts_[task / errors.cols()],
                                 weightings_[task % errors.cols()]);
    });
    const Index best =
        std::min_element(errors.data(), errors.data() + errors.size()) - errors.data();
    const Index k = counts_[best / errors.cols()];
    const Weighting weighting = weightings_[best % errors.cols()];
    results_.row(number) << k, static_cast<double>(weighting), errors(best);

    // Learnt scales have seen the probes, and flatter them by about one row's error an input.
    const double flattery =
        candidate.scaling == InputScaling::learnt ? 1.0 * next_scales_.size() / probes_.count() : 0;
    if (const double expected = errors(best) * (1 + flattery);
        candidate.may_win && expected < least_) {
      least_ = expected;
      part.recipe = {std::move(geometry), k, weighting};
      part.errors.resize(errors.rows(), 2);
      for (Index i = 0; i < errors.rows(); ++i)
        part.errors.row(i) << counts_[i], errors(i, best % errors.cols());
    }
    return errors(best);
  }

  const Examples& examples_;
  const Encoding& encoding_;
  const Probes& probes_;
  bool may_round_;
  std::vector<Candidate> candidates_;
  Rows counts_;
  std::vector<Weighting> weightings_;
  Matrix results_;  ///< For each candidate: its best k and weighting, and their error.
  Vector next_scales_ = Vector::Ones(examples_.inputs.cols());
  double least_ = infinity;
};

}  // namespace

Choice choose(Examples examples, const Splitter& splitter, const Problem& problem, double work,
              const KnnOptions& options, const Job& job) {
  const Index rows = examples.inputs.rows();
  const Index inputs = examples.inputs.cols();
  std::vector<Candidate> candidates = list_candidates(problem, options, rows);
  const Recipe plain{
      Geometry::of(problem.encoding, candidates[0].metric, candidates[0].scaling, !options.k),
      std::min(options.k.value_or(5), rows), options.weighting.value_or(Weighting::distance)};
  Choice choice{{plain, std::move(examples), Matrix(0, 2)}};

  const double work_a_probe =
      0.5 * rows * inputs + 3000.0 * (inputs + choice.part.examples.targets.cols()) + 2e5;
  const double most = std::clamp(work / (candidates.size() * work_a_probe), 300.0,
                                 2000.0 * (1 << static_cast<int>(problem.effort)));
  const Probes probes(choice.part.examples, splitter, static_cast<Index>(most), job.seed());
  if (probes.count() == 0) {
    const auto nothing = [](int /*epoch*/) { return Iteration::Step{.converged = true}; };
    choice.report = iterate(job, {1, true, nothing, [] { return Json(); }, [](const Json&) {}});
    return choice;
  }
  Chooser chooser(choice.part.examples, problem, options, probes, std::move(candidates));
  choice.report = chooser.run(job, choice.part);
  choice.tried = chooser.table();
  if (options.k) choice.part.recipe.k = plain.k;
  return choice;
}

}  // namespace widrow::knn
