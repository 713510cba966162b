#include "widrow/energy/hopfield.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "energy/memories/spins.h"
#include "optimize/dense/product.h"
#include "widrow/core/archive.h"
#include "widrow/core/error.h"
#include "widrow/core/random.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

/// The projector on the span of the rows, by Gram-Schmidt. Taking each row's projection away twice
/// keeps the basis orthogonal to rounding.
Matrix projector(MatrixView rows) {
  Matrix basis(std::min(rows.rows(), rows.cols()), rows.cols());
  Index rank = 0;
  for (Index row = 0; row < rows.rows() && rank < basis.rows(); ++row) {
    Vector rest = rows.row(row).transpose();
    for (int pass = 0; pass < 2; ++pass)
      rest -= basis.topRows(rank).transpose() * (basis.topRows(rank) * rest);
    if (rest.norm() > 1e-9 * rows.row(row).norm())
      basis.row(rank++) = rest.normalized().transpose();
  }
  return times(basis.topRows(rank).transpose(), basis.topRows(rank));
}

/// With f = W x, h_ij = f_i - w_ij x_j, and so x_i h_ji + h_ij x_j = x_i f_j + f_i x_j - 2 w_ij.
Matrix storkey_weights(const Matrix& spins) {
  const Index units = spins.cols();
  Matrix weights = Matrix::Zero(units, units);
  for (Index row = 0; row < spins.rows(); ++row) {
    const auto x = spins.row(row);
    const Vector field = weights * x.transpose();
    for (Index i = 0; i < units; ++i)
      weights.row(i) +=
          ((x[i] - field[i]) * x - x[i] * field.transpose() + 2 * weights.row(i)) / units;
    weights.diagonal().setZero();
  }
  return weights;
}

/// From spins, where 0 is not known. A unit whose field is zero keeps its state, or if it has none
/// turns on.
Recall settle(const Matrix& weights, Vector spins, const RecallOptions& options) {
  Vector fields = weights * spins;
  Recall recall{.energies = {-spins.dot(fields) / 2}};
  Random random(options.seed);
  Rows order = all_rows(spins.size());
  // Units that are not known go first, lest the known ones follow a field that lacks them.
  const auto known = std::ranges::stable_partition(order, [&](Index i) { return spins[i] == 0; });
  for (int sweep = 0; sweep < options.max_sweeps && !recall.converged; ++sweep) {
    if (sweep == 0) random.shuffle({order.begin(), known.begin()});
    random.shuffle({sweep == 0 ? known.begin() : order.begin(), order.end()});
    const Vector before = fields;
    double energy = recall.energies.back();
    recall.converged = true;
    for (const Index i : order) {
      constexpr double rounding = 1e-10;
      const double field = options.synchronous ? before[i] : fields[i];
      const double next = field < -rounding ? -1 : field > rounding || spins[i] == 0 ? 1 : spins[i];
      if (next == spins[i]) continue;
      energy -= (next - spins[i]) * fields[i];
      fields += (next - spins[i]) * weights.row(i).transpose();
      spins[i] = next;
      recall.converged = false;
      if (!options.synchronous) recall.energies.push_back(energy);
    }
    if (options.synchronous && !recall.converged) recall.energies.push_back(energy);
  }
  recall.state = std::move(spins);
  return recall;
}

}  // namespace

void RecallOptions::declare(OptionList& list) {
  list.add("synchronous", synchronous, "Update all units at once, instead of one at a time");
  list.add("max_sweeps", max_sweeps, "The most times that each unit is updated", {1, 1e6});
  list.add("seed", seed, "The seed of the order of updates", {0});
}

Figure Recall::figure() const {
  const Rows changes = all_rows(std::ssize(energies));
  return {"Energy during recall", "It falls as the units change, until the state is stable.",
          Plot{.x = {"Change", Axis::Scale::count},
               .y = {"Energy"},
               .series = {{Series::Mark::line, {changes.begin(), changes.end()}, energies}}}};
}

Hopfield::Hopfield(MatrixView patterns, Storage storage) : off_(off_value(patterns)) {
  if (patterns.rows() == 0) throw InvalidArgument("a memory needs at least one pattern");
  check_unit_count(patterns.cols());
  const Matrix spins = to_spins(patterns, off_, patterns.cols(), /*partial=*/false);
  const Matrix raw = storage == Storage::hebb
                         ? Matrix(times(spins.transpose(), spins) / spins.cols())
                     : storage == Storage::storkey ? storkey_weights(spins)
                                                   : projector(spins);
  weights_ = (raw + raw.transpose()) / 2;
  if (storage == Storage::pseudo_inverse && raw.rows() > 1 && raw.trace() > raw.rows() - 0.5)
    throw InvalidArgument(
        fmt::format("these patterns span all {} units, so the pseudo-inverse would make every "
                    "state stable; store fewer, or use more units",
                    raw.rows()));
  weights_.diagonal().setZero();
}

Vector Hopfield::energies(MatrixView states) const {
  const Matrix spins = to_spins(states, off_, weights_.rows(), /*partial=*/true);
  return -times(spins, weights_).cwiseProduct(spins).rowwise().sum() / 2;
}

Recall Hopfield::recall(const Vector& probe, const RecallOptions& options) const {
  check_options(options);
  const Matrix spins = to_spins(probe.transpose(), off_, weights_.rows(), /*partial=*/true);
  Recall result = settle(weights_, spins.transpose(), options);
  result.state = from_spins(result.state.transpose(), off_).transpose();
  return result;
}

Matrix Hopfield::recall_rows(MatrixView probes, const RecallOptions& options) const {
  check_options(options);
  Matrix spins = to_spins(probes, off_, weights_.rows(), /*partial=*/true);
  parallel_for(spins.rows(), 1.0 * spins.rows() * weights_.size(), [&](Index row) {
    spins.row(row) = settle(weights_, spins.row(row).transpose(), options).state.transpose();
  });
  return from_spins(spins, off_);
}

Json Hopfield::to_json() const { return {{"weights", to_array(weights_)}, {"off", off_}}; }

Hopfield Hopfield::from_json(const Json& tree) {
  Hopfield memory;
  memory.weights_ = symmetric_from_json(tree.at("weights"));
  memory.off_ = off_from_json(tree);
  return memory;
}

// The flow da/dt = (A - tau N) a + (1 + tau) N t, where t is the last pattern, A projects on the
// span of the others less t, and N = I - A, is sampled exactly at steps of h.
Attractors saturating_attractors(MatrixView patterns) {
  if (patterns.size() == 0 || !patterns.allFinite())
    throw InvalidArgument("a memory needs at least one pattern, of finite numbers");
  check_unit_count(patterns.cols());
  constexpr double h = 0.15;
  constexpr double tau = 10;
  const auto last = patterns.row(patterns.rows() - 1);
  const Matrix along = projector(patterns.topRows(patterns.rows() - 1).rowwise() - last);
  const Matrix across = Matrix::Identity(along.rows(), along.rows()) - along;
  return {std::exp(h) * along + std::exp(-tau * h) * across,
          (1 + tau) / tau * -std::expm1(-tau * h) * (across * last.transpose())};
}

}  // namespace widrow
