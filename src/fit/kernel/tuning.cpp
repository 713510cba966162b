// Learns length scales and noise within a budget, by a likelihood whose rows are in blocks.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "distance/kernel/prior_loss.h"
#include "fit/kernel/head.h"
#include "widrow/core/error.h"
#include "widrow/core/random.h"

namespace widrow {
namespace {

constexpr double starting_noise = 0.03;

class Tuner {
 public:
  Tuner(const GpOptions& options, const Head& head, const Job& job)
      : options_(options), head_(head), job_(job), seen_(without_repeats(head.seen)) {
    // The likelihood also rewards a map that explains where the noise is large. That is at the
    // mean's expense, so where rows are plenty, or the targets are classes, the errors are a better
    // guide.
    const bool errors_suit = !options.exact && seen_.rows() > (head.classes ? 100 : 5000);
    leaves_out_ = options.criterion ? options.criterion == GpCriterion::leave_one_out : errors_suit;
  }

  /// Where a search with this kernel starts.
  Tuning start(Kernel kernel) const {
    const Index inputs = seen_.inputs.cols();
    const auto pieces = std::min<Index>(
        {24, std::lround(std::sqrt(seen_.rows()) / 4), seen_.rows() / (4 * inputs)});
    const bool warps = kernel == Kernel::laplacian && pieces >= 3;
    Tuning tuning{{kernel, {}, options_.noise.value_or(starting_noise)},
                  options_.distance.scales.value_or(warps ? Scales::warped : Scales::each)};
    if (const auto& lengths = options_.distance.length_scale) {
      if (lengths->size() != 1 && std::ssize(*lengths) != inputs)
        throw InvalidArgument(
            fmt::format("length_scale has {} values but there are {} encoded inputs; give one for "
                        "each, or one for all",
                        lengths->size(), inputs));
      Vector slopes(inputs);
      for (Index j = 0; j < inputs; ++j) slopes[j] = 1 / (*lengths)[j % lengths->size()];
      tuning.covariance.map = InputMap::straight(slopes);
    } else {
      tuning.covariance.map = starting_map(
          kernel, seen_.inputs, tuning.scales == Scales::warped ? std::max<Index>(pieces, 3) : 1);
    }
    return tuning;
  }

  /// The mean of what the folds found with their commonest kernel. Nothing if they learnt nothing.
  std::optional<Tuning> inherited() const {
    std::map<Kernel, int> votes;
    for (const Tuning& earlier : head_.earlier) ++votes[earlier.covariance.kernel];
    if (votes.empty()) return std::nullopt;
    const Kernel kernel =
        std::ranges::max_element(votes, {}, [](auto& vote) { return vote.second; })->first;
    std::optional<Tuning> mean;
    double count = 0;
    for (const Tuning& earlier : head_.earlier) {
      if (earlier.covariance.kernel != kernel || earlier.position.size() == 0) continue;
      if (!mean) mean = earlier;
      if (earlier.position.size() == mean->position.size())
        mean->position += (earlier.position - mean->position) / ++count;
    }
    return mean;
  }

  /// Blocks whose likelihood costs about `work`: one of all the rows if that is affordable, and
  /// otherwise cells of neighbours under `map`, which tell of the finest detail.
  std::vector<Rows> blocks(const InputMap& map, double work) const {
    const Index rows = seen_.rows();
    if (options_.exact) return {all_rows(rows)};
    const auto cost = [&](Index size) {
      return PriorLoss::block_work(size, seen_.inputs.cols(), seen_.targets.cols(), leaves_out_);
    };
    const Index smallest = head_.effort == Effort::quick ? 120 : 240;
    Index count = divide_up(rows, 1500);
    while (count * cost(rows / count) > work && rows / count > smallest) ++count;
    const Index affordable =
        std::clamp<Index>(work / cost(rows / count), std::min<Index>(2, count), count);

    // Where there are many cells, some blocks are drawn from everywhere, to tell of long waves.
    const std::vector<Rows> cells = cut_into_cells(map.apply(seen_.inputs), count);
    // A cell often holds a single class, which would mislead the likelihood.
    const Index scattered = head_.classes && !leaves_out_ ? affordable
                            : count > 6                   ? divide_up(affordable, 3)
                                                          : 0;
    const Index compact = affordable - scattered;
    std::vector<Rows> chosen;
    chosen.reserve(compact);
    for (Index i = 0; i < compact; ++i)
      chosen.push_back(cells[(2 * i + 1) * count / (2 * compact)]);
    Rows order = all_rows(rows);
    Random(job_.seed()).shuffle(order);
    for (Index i = 0; i < scattered; ++i)
      chosen.emplace_back(order.begin() + i * (rows / count),
                          order.begin() + (i + 1) * (rows / count));
    return chosen;
  }

  /// Goes on from the tuning's position.
  Tuning improve(Tuning tuning, const std::vector<Rows>& blocks, int epochs, const Job& job) const {
    const bool scales_are_free = !options_.distance.length_scale;
    // A label holds less than a number for each class.
    const double targets = seen_.targets.cols();
    const double worth = head_.classes ? std::sqrt(std::max(targets - 1, 1.0)) / targets : 1;
    PriorLoss likelihood(seen_, blocks, start_of(tuning),
                         {!options_.noise, scales_are_free,
                          scales_are_free && tuning.scales != Scales::shared, leaves_out_, worth});
    if (tuning.position.size() != likelihood.size()) tuning.position.setZero(likelihood.size());
    tuning.report = job.minimize(likelihood, tuning.position,
                                 {.trainer = Trainer::lbfgs,
                                  .max_epochs = epochs,
                                  .min_gradient = 0.05 * likelihood.loss_scale(),
                                  .tolerance = 1e-5});
    tuning.covariance = likelihood.covariance(tuning.position);
    return tuning;
  }

 private:
  /// The covariance at position zero, with as many pieces as the tuning has.
  GpPrior start_of(const Tuning& tuning) const {
    GpPrior covariance = start(tuning.covariance.kernel).covariance;
    if (const Index pieces = tuning.covariance.map.pieces(); pieces != covariance.map.pieces())
      covariance.map = starting_map(covariance.kernel, seen_.inputs, pieces);
    return covariance;
  }

  const GpOptions& options_;
  const Head& head_;
  const Job& job_;
  Observations seen_;
  bool leaves_out_;
};

}  // namespace

Observations without_repeats(const Observations& seen) {
  const std::vector<Rows> groups = equal_rows(seen.inputs);
  if (std::ssize(groups) == seen.rows()) return seen;
  Observations distinct = merged(seen, groups);
  // Repeats that mostly agree exactly are copies, and no sign that there is little noise.
  if (2 * (distinct.scatter.array() > 0).select(distinct.repeats, 0).sum() <=
      distinct.repeats.sum()) {
    distinct.repeats.setZero();
    distinct.scatter.setZero();
  }
  return distinct;
}

Tuning tune(const GpOptions& options, const Head& head, double work, const Job& job) {
  const Tuner tuner(options, head, job);
  const bool has_one_scale =
      options.distance.scales == Scales::shared || options.distance.length_scale;
  const int usual_epochs = head.effort == Effort::quick || has_one_scale ? 12
                           : head.effort == Effort::normal               ? 25
                                                                         : 60;
  const int epochs = options.max_epochs.value_or(options.exact ? 200 : usual_epochs);
  if (has_one_scale) work /= 3;
  if (options.distance.length_scale && options.noise) {
    job.advance(1);
    return tuner.start(options.distance.kernel.value_or(Kernel::gaussian));
  }
  const double step_work = work / (1.25 * epochs + 3);
  if (const auto from_folds = tuner.inherited())
    return tuner.improve(*from_folds, tuner.blocks(from_folds->covariance.map, 2 * step_work),
                         options.exact ? epochs : divide_up(epochs, 4), job);

  // A first look finds the better kernel, and the inputs along which to cut the blocks.
  std::vector<Kernel> kernels{Kernel::matern52, Kernel::laplacian};
  if (options.distance.kernel || options.distance.length_scale)
    kernels = {options.distance.kernel.value_or(Kernel::gaussian)};
  const std::vector<Rows> blocks =
      tuner.blocks(InputMap::straight(Vector::Ones(head.seen.inputs.cols())), step_work / 2);
  if (kernels.size() == 1 && options.exact)
    return tuner.improve(tuner.start(kernels[0]), blocks, epochs, job);
  const int first_epochs = 2 * epochs / 5;
  std::optional<Tuning> best;
  for (const Kernel kernel : kernels) {
    Tuning tried = tuner.improve(tuner.start(kernel), blocks, first_epochs,
                                 job.part(name_of(kernel), 0.3 / kernels.size()));
    if (!best || tried.report.loss < best->report.loss) best = std::move(tried);
  }
  return tuner.improve(*best, tuner.blocks(best->covariance.map, 1.3 * step_work),
                       epochs - first_epochs, job.part("", 0.7));
}

Tuning tune_distance(KernelOptions options, const Head& head, const Job& job) {
  options.kernel = options.kernel.value_or(Kernel::gaussian);
  const auto noise = options.length_scale ? std::optional(starting_noise) : std::nullopt;
  return tune({std::move(options), noise}, head, 0.15 * head.work, job);
}

int walk_downhill(int start, int limit, const std::function<double(int)>& loss, const Job& job) {
  constexpr double least_gain = 0.005;
  int best = start;
  double least = loss(start);
  for (const int direction : {1, -1}) {
    for (int next = start + direction; std::abs(next) <= limit && !job.cuts_short();
         next += direction) {
      const double found = loss(next);
      if (!(found < (1 - least_gain) * least)) break;
      least = found;
      best = next;
    }
    if (best != start) break;
  }
  return best;
}

}  // namespace widrow
