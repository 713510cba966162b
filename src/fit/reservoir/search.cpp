#include "fit/reservoir/search.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "widrow/core/error.h"
#include "widrow/core/random.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

/// What each effort allows.
struct SearchLimits {
  double work;  ///< In multiply-adds.
  Index trials;
  Index units;
};

SearchLimits limits_of(Effort effort) {
  constexpr std::array<SearchLimits, 3> limits{
      {{6e9, 30, 400}, {6e10, 80, 800}, {4e11, 200, 1600}}};
  return limits.at(static_cast<std::size_t>(effort));
}

/// The size at which the other settings are chosen, if none is given.
constexpr Index first_units = 200;
constexpr Index brief_trials = 11;

enum class ReservoirStream { links, inputs, noise };

std::uint64_t seed_for(const Job& job, ReservoirStream stream) {
  return Random(job.seed()).branch(static_cast<std::uint64_t>(stream));
}

}  // namespace

std::vector<RecordingPart> parts_of(const SeriesProblem& problem) {
  std::vector<RecordingPart> parts;
  for (const Dataset& recording : problem.recordings) {
    const Index rows = recording.rows();
    parts.push_back({&recording, 0, problem.validation.empty() ? rows - rows / 5 : rows, rows});
  }
  for (const Stretch& stretch : problem.validation)
    parts[stretch.recording].split = std::min(parts[stretch.recording].split, stretch.first);
  return parts;
}

ReservoirSearch::ReservoirSearch(const ReservoirDesign& design, const SeriesProblem& problem,
                                 std::optional<Index> washout, const Job& job)
    : design_(design),
      problem_(problem),
      washout_(washout),
      job_(job),
      is_brief_(design.options.units && problem.input_count() > problem.calendar_inputs &&
                !problem.horizon && !problem.per_sequence && problem.effort != Effort::thorough &&
                !design.options.feedback.value_or(false)),
      parts_(parts_of(problem)) {
  for (const RecordingPart& part : parts_) rows_ += part.end;
  check_readout_memory(design.options.units.value_or(0));  // before a vast reservoir is drawn
}

std::vector<bool> ReservoirSearch::feedback_choices() const {
  const std::optional<bool> given = design_.options.feedback;
  if (problem_.input_count() == 0 && given == false)
    throw InvalidArgument(
        "feedback is false, but with no inputs the reservoir has nothing else to go on");
  if (given) return {*given};
  if (problem_.input_count() == 0) return {true};
  if (is_brief_ || !problem_.feedback || problem_.per_sequence || !problem_.classes.empty())
    return {false};
  return {false, true};
}

std::vector<Knob> ReservoirSearch::knobs_for(bool feedback) const {
  std::vector<Knob> knobs =
      design_.knobs({problem_.input_count() > 0, feedback, problem_.per_sequence});
  // Noise teaches the readout to undo its own errors, which only matters if they come back.
  Knob noise{"noise", design_.options.noise, {0, 1e-5, 1e-3, 0.01, 0.1}, 3, {1e-9, 1}};
  if (!feedback) noise.given = noise.given.value_or(0);
  knobs.insert(knobs.begin(), noise);
  return knobs;
}

ReservoirChoice ReservoirSearch::start_of(bool feedback) const {
  ReservoirChoice choice{design_.options.units.value_or(first_units), feedback};
  for (const Knob& knob : knobs_for(feedback))
    choice.values[knob.name] = knob.given.value_or(knob.ladder[0]);
  return choice;
}

const Links& ReservoirSearch::links_of(Index units) {
  if (!links_.contains(units)) {
    // A smaller stand-in keeps the number of links to a unit, not their share.
    std::optional<double> share = design_.options.connectivity;
    if (share) share = std::min(1.0, *share * design_.options.units.value_or(units) / units);
    links_.emplace(units, design_.draw_links(units, share, seed_for(job_, ReservoirStream::links)));
  }
  return links_.at(units);
}

std::unique_ptr<ReadoutTrainer> ReservoirSearch::make_trainer(const ReservoirChoice& choice) {
  const Index outputs = problem_.output_count();
  // Nothing holds a signal with no inputs to its course, so only a short free run can be judged.
  const Index free_run = problem_.input_count() > problem_.calendar_inputs ? 1000 : 50;
  return std::make_unique<ReadoutTrainer>(
      design_.build(links_of(choice.units), choice.values, problem_.input_count(),
                    choice.feedback ? outputs : 0, seed_for(job_, ReservoirStream::inputs)),
      Wiring{outputs, choice.feedback, problem_.per_sequence, problem_.classes},
      ReadoutOptions{.penalty = design_.options.penalty,
                     .noise = choice.values.at("noise"),
                     .washout = washout_,
                     .horizon = problem_.horizon.value_or(free_run),
                     .seed = seed_for(job_, ReservoirStream::noise)});
}

std::vector<RecordingPart> ReservoirSearch::sample_of(Index rows) const {
  std::vector<RecordingPart> sample;
  if (problem_.per_sequence) {
    const Index all = std::ssize(parts_);
    const Index count = std::min(all, std::clamp<Index>(all * rows / rows_, 60, 400));
    for (Index i = 0; i < count; ++i) sample.push_back(parts_[i * all / count]);
    return sample;
  }
  if (rows >= rows_) return parts_;
  // Rows are counted by their targets, so that a sample of sparse ones is long enough.
  Index training = rows - rows / 4;
  Index validation = rows / 4;
  for (RecordingPart part : parts_) {
    const auto has_target = [&](Index row) {
      return !part.data->targets.row(row).array().isNaN().all() &&
             (part.data->weights.size() == 0 || part.data->weights(row, 0) > 0);
    };
    const Index end = std::exchange(part.end, part.split);
    for (part.first = part.split; part.first > 0 && training > 0;)
      training -= has_target(--part.first) ? 1 : 0;
    const bool has_start = part.first < part.split || part.split == 0;
    while (has_start && part.end < end && validation > 0)
      validation -= has_target(part.end++) ? 1 : 0;
    if (part.first == part.end) continue;
    if (const Index washout = washout_.value_or(0); washout > 0) {
      part.first = std::max<Index>(part.first - washout, 0);
      part.end = std::min(end, std::max(part.end, washout + part.end - part.split));
    }
    sample.push_back(part);
  }
  return sample;
}

void ReservoirSearch::plan(const ReservoirChoice& start, Index descents) {
  const auto reservoir = make_trainer(start)->model().reservoir;
  const auto work_of = [&](Index units, Index rows) {
    const double share = 1.0 * units / start.units;
    const double width = share * reservoir->feature_count();
    const double step = share * reservoir->step_work();
    if (problem_.per_sequence) return rows * step;
    const double free_runs = start.feedback ? 2.0 * std::min(rows, most_validation_rows) * step : 0;
    return rows * (step + width * width / 2) + 2 * width * width * width + free_runs;
  };
  const SearchLimits limits = limits_of(problem_.effort);
  trials_per_descent_ = is_brief_ ? brief_trials : limits.trials;
  planned_trials_ = descents * trials_per_descent_ + (design_.options.units ? 0 : 4);
  const double work = std::min(limits.work, is_brief_ ? work_of(start.units, rows_) / 6 : infinity);

  constexpr Index least_units = 24;
  constexpr Index least_rows = 600;
  Index units = start.units;
  Index rows = rows_;
  while (planned_trials_ * work_of(units, rows) > work) {
    if (rows > std::max(least_rows, 15 * units))
      rows = std::max(least_rows, rows * 4 / 5);
    else if (units > least_units)
      units = std::max(least_units, units * 4 / 5 / Links::group * Links::group);
    else
      break;
  }
  trial_units_ = units;
  sample_ = sample_of(rows);
}

double ReservoirSearch::least_gain() const {
  if (problem_.per_sequence) return 0.01;
  Index rows = 0;
  for (const RecordingPart& part : sample_) rows += part.end - part.split;
  // Neighbouring errors are alike, and count as one.
  const double independent = std::min(rows, most_validation_rows) /
                             std::max(3.0, 2 * std::sqrt(problem_.horizon.value_or(0)));
  return std::min(problem_.horizon ? 0.5 : 0.15, 1 / std::sqrt(independent));
}

bool ReservoirSearch::try_each(std::vector<ReservoirChoice> candidates, ReservoirChoice& best) {
  for (const ReservoirChoice& candidate : candidates) links_of(candidate.units);
  const RowCounter watch = [&](Index /*rows*/) {
    if (job_.cuts_short()) throw Interrupted("stopped");
  };
  parallel_for(std::ssize(candidates), [&](Index number) {
    ReservoirChoice& candidate = candidates[number];
    const auto trainer = make_trainer(candidate);
    candidate.error = trainer->validate(sample_, watch).least_error;
    candidate.model.reset();
    if (trainer->model().weights.size() > 0) candidate.model = trainer->model();
    job_.advance(1.0 / planned_trials_);
  });
  trials_ += std::ssize(candidates);
  const double needed = (1 - least_gain()) * best.error;
  bool improved = false;
  for (ReservoirChoice& candidate : candidates) {
    if (!(candidate.error < std::min(needed, best.error))) continue;
    best = std::move(candidate);
    improved = true;
  }
  return improved;
}

void ReservoirSearch::descend(ReservoirChoice& best) {
  std::vector<Knob> knobs = knobs_for(best.feedback);
  std::erase_if(knobs, [](const Knob& knob) { return knob.given.has_value(); });
  const Index last_trial = trials_ + trials_per_descent_;
  std::set<KnobValues> tried;
  // A loop whose start outlasts the washout would learn that start as a trend.
  const auto time_constant = [&](const ReservoirChoice& choice) {
    return make_trainer(choice)->model().reservoir->time_constant();
  };
  const double slowest = best.feedback ? std::max(time_constant(best), rows_ / 15.0) : infinity;
  const auto is_too_slow = [&](const ReservoirChoice& choice) {
    return choice.feedback && time_constant(choice) > slowest;
  };
  const auto turn = [&](const Knob& knob, const std::vector<double>& values) {
    std::vector<ReservoirChoice> candidates;
    for (const double value : values) {
      ReservoirChoice candidate{best.units, best.feedback, best.values};
      candidate.values[knob.name] = value;
      if (trials_ < last_trial && tried.insert(candidate.values).second && !is_too_slow(candidate))
        candidates.push_back(std::move(candidate));
    }
    return try_each(std::move(candidates), best);
  };
  if (knobs.empty()) try_each({best}, best);

  // The best rung of one ladder depends on the others, so they are climbed twice.
  for (int round = 0; round < 2; ++round)
    for (const Knob& knob : knobs) turn(knob, knob.ladder);
  for (double reach = 1; reach > 0.4 && trials_ < last_trial;) {
    bool moved = false;
    for (const Knob& knob : knobs) {
      const auto near = [&](double sense) {  // to 3 digits, so that a value seen before is known
        const double value = best.values[knob.name] * std::pow(knob.step, sense * reach);
        const double unit = std::pow(10, 2 - std::floor(std::log10(value)));
        return std::clamp(std::round(value * unit) / unit, knob.range.low, knob.range.high);
      };
      if (knob.step > 1 && best.values[knob.name] > 0) moved |= turn(knob, {near(-1), near(1)});
    }
    if (!moved) reach /= 2;
  }
}

void ReservoirSearch::confirm(ReservoirChoice& best) {
  const Index units = std::min<Index>(best.units, 100);
  if (2 * trial_units_ > units) return;
  KnobValues usual = best.values;
  for (const Knob& knob : knobs_for(best.feedback))
    if (knob.depends_on_size && !knob.given) usual[knob.name] = knob.ladder[0];
  if (usual == best.values) return;
  sample_ = sample_of(10 * units);
  ReservoirChoice better;
  if (try_each({{units, best.feedback, usual}, {units, best.feedback, best.values}}, better))
    best.values = better.values;
}

void ReservoirSearch::choose_units(ReservoirChoice& best) {
  const Index most = limits_of(problem_.effort).units;
  sample_ = sample_of(20 * most);
  const auto resize = [&](Index units) {
    return try_each({{units, best.feedback, best.values}}, best);
  };
  best.error = infinity;
  resize(first_units);
  bool helps = true;
  for (Index units = 2 * first_units; helps && units <= most; units *= 2) helps = resize(units);
  helps = best.units == first_units;
  for (Index units = first_units / 2; helps && units >= 25; units /= 2) helps = resize(units);
}

ReservoirChoice ReservoirSearch::run() {
  std::vector<ReservoirChoice> found;
  for (const bool feedback : feedback_choices()) found.push_back(start_of(feedback));
  const Index units = found[0].units;
  const bool is_open =
      found.size() > 1 || std::ranges::any_of(knobs_for(found[0].feedback),
                                              [](const Knob& knob) { return !knob.given; });
  const auto best = [&]() -> ReservoirChoice& {
    return *std::ranges::min_element(found, {}, &ReservoirChoice::error);
  };
  try {
    if (is_open) {
      plan(found.back(), std::ssize(found));
      for (ReservoirChoice& choice : found) {
        choice.units = trial_units_;
        descend(choice);
      }
      found = {ReservoirChoice(best())};
      found[0].units = units;
      confirm(found[0]);
    }
    if (!design_.options.units) choose_units(found[0]);
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the caller sees the job stopping
  }
  return best();
}

}  // namespace widrow
