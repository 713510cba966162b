#include "widrow/energy/boltzmann.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "energy/memories/log_sum.h"
#include "energy/memories/spins.h"
#include "widrow/core/archive.h"
#include "widrow/core/error.h"
#include "widrow/core/random.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

/// A state with some units clamped, and each unit's field W s + b.
class Chain {
 public:
  /// `clamped` has a spin for each visible unit, or 0 for one that is free.
  Chain(const Boltzmann& machine, const MatrixView& clamped)
      : weights_(machine.weights), spins_(Vector::Zero(machine.biases.size())) {
    spins_.head(machine.visible) = clamped.transpose();
    for (Index i = 0; i < spins_.size(); ++i)
      if (spins_[i] == 0) free_.push_back(i);
    for (const Index i : free_) spins_[i] = -1;
    fields_ = weights_ * spins_ + machine.biases;
    energy_ = -spins_.dot(fields_ + machine.biases) / 2;
  }

  const Vector& spins() const { return spins_; }
  double energy() const { return energy_; }
  const Rows& free_units() const { return free_; }
  double chance_on(Index i, double temperature) const {
    return 1 / (1 + std::exp(-2 * fields_[i] / temperature));
  }

  void sweep(double temperature, Random& random) {
    for (const Index i : free_)
      if ((random.uniform() < chance_on(i, temperature)) != (spins_[i] > 0)) flip(i);
  }

  /// From a random state, cools geometrically to `end`.
  void anneal(const GibbsOptions& options, double end, Random& random) {
    sweep(infinity, random);
    const double start = options.start_temperature;
    for (int step = 1; step <= options.annealing_sweeps; ++step)
      sweep(start * std::pow(end / start, 1.0 * step / options.annealing_sweeps), random);
  }

  /// Calls `visit` at each state of the free units. In Gray's code, one changes at a time.
  template <class Visit>
  void enumerate(const Visit& visit) {
    if (std::ssize(free_) > Boltzmann::most_exact_units)
      throw InvalidArgument(
          fmt::format("an exact sum takes at most {} free units, but there are {}",
                      Boltzmann::most_exact_units, free_.size()));
    visit();
    for (std::uint32_t count = 1; count < 1U << free_.size(); ++count) {
      flip(free_[std::countr_zero(count)]);
      visit();
    }
  }

  double log_partition() {
    LogSum sum;
    enumerate([&] { sum.add(-energy_); });
    return sum.value();
  }

 private:
  void flip(Index i) {
    spins_[i] = -spins_[i];
    energy_ -= 2 * spins_[i] * fields_[i];
    fields_ += 2 * spins_[i] * weights_.row(i).transpose();
  }

  const Matrix& weights_;
  Vector spins_;
  Vector fields_;
  Rows free_;
  double energy_;
};

/// Calls use(chain, row, random) for each pattern, on all threads.
template <class Use>
void for_each_chain(const Boltzmann& machine, const MatrixView& patterns, std::uint64_t seed,
                    const Use& use) {
  machine.check();
  const Matrix clamped = to_spins(patterns, machine.off, machine.visible, /*partial=*/true);
  parallel_for(clamped.rows(), 100.0 * clamped.rows() * machine.weights.size(), [&](Index row) {
    Chain chain(machine, clamped.row(row));
    Random random(Random(seed).branch(row));
    use(chain, row, random);
  });
}

/// The mean over the patterns of the states that walk(chain, random, add) adds, with their shares.
template <class Walk>
Boltzmann::Averages average(const Boltzmann& machine, const MatrixView& patterns,
                            std::uint64_t seed, const Walk& walk) {
  constexpr Index together = 32;
  const Index units = machine.biases.size();
  const Boltzmann::Averages none{Matrix::Zero(units, units), Vector::Zero(units)};
  Boltzmann::Averages total = none;
  for (Index first = 0; first < patterns.rows(); first += together) {
    std::vector parts(std::min(together, patterns.rows() - first), none);
    for_each_chain(machine, patterns.middleRows(first, std::ssize(parts)),
                   Random(seed).branch(first), [&](Chain& chain, Index row, Random& random) {
                     walk(chain, random, [&](double share) {
                       const Vector& spins = chain.spins();
                       parts[row].products.noalias() += share * spins * spins.transpose();
                       parts[row].units += share * spins;
                     });
                   });
    for (const Boltzmann::Averages& part : parts) {
      total.products += part.products / patterns.rows();
      total.units += part.units / patterns.rows();
    }
  }
  return total;
}

Matrix unclamped(const Boltzmann& machine, Index rows) {
  return Matrix::Constant(rows, machine.visible, missing);
}

}  // namespace

void GibbsOptions::declare(OptionList& list) {
  list.add("start_temperature", start_temperature, "Where annealing starts", {1, 1e6});
  list.add("annealing_sweeps", annealing_sweeps, "How many sweeps of all units it takes", {0, 1e9});
  list.add("sweeps", sweeps, "How many sweeps follow at a temperature of 1", {1, 1e9});
  list.add("seed", seed, "The seed of every random choice", {0});
}

Boltzmann::Averages Boltzmann::exact_averages(MatrixView patterns) const {
  return average(*this, patterns, 0, [](Chain& chain, Random& /*random*/, const auto& add) {
    const double log_partition = chain.log_partition();
    chain.enumerate([&] { add(std::exp(-chain.energy() - log_partition)); });
  });
}

Boltzmann::Averages Boltzmann::sampled_averages(MatrixView patterns,
                                                const GibbsOptions& options) const {
  check_options(options);
  return average(*this, patterns, options.seed, [&](Chain& chain, Random& random, const auto& add) {
    chain.anneal(options, 1, random);
    for (int sweep = 0; sweep < options.sweeps; ++sweep) {
      chain.sweep(1, random);
      add(1.0 / options.sweeps);
    }
  });
}

Vector Boltzmann::log_likelihood(MatrixView patterns) const {
  check();
  const double whole = Chain(*this, Matrix::Zero(1, visible)).log_partition();
  Vector result(patterns.rows());
  for_each_chain(*this, patterns, 0, [&](Chain& chain, Index row, Random& /*random*/) {
    result[row] = chain.log_partition() - whole;
  });
  return result;
}

Matrix Boltzmann::sample(Index count, const GibbsOptions& options) const {
  check_options(options);
  if (count < 0) throw InvalidArgument(fmt::format("cannot draw {} samples", count));
  Matrix spins(count, visible);
  for_each_chain(*this, unclamped(*this, count), options.seed,
                 [&](Chain& chain, Index row, Random& random) {
                   chain.anneal(options, 1, random);
                   for (int sweep = 0; sweep < options.sweeps; ++sweep) chain.sweep(1, random);
                   spins.row(row) = chain.spins().head(visible).transpose();
                 });
  return from_spins(spins, off);
}

Matrix Boltzmann::probabilities(MatrixView patterns, const GibbsOptions& options) const {
  constexpr int chains = 64;
  check_options(options);
  Matrix means = Matrix::Zero(patterns.rows(), visible);
  for_each_chain(*this, patterns, options.seed, [&](Chain& chain, Index row, Random& random) {
    for (int run = 0; run < chains; ++run) {
      chain.anneal(options, 1, random);
      for (int sweep = 0; sweep < options.sweeps; ++sweep) {
        chain.sweep(1, random);
        means.row(row) += chain.spins().head(visible).transpose();
      }
    }
  });
  return (means.array() / (1.0 * chains * options.sweeps) + 1) / 2;
}

Matrix Boltzmann::complete(MatrixView patterns, const GibbsOptions& options) const {
  constexpr int chains = 16;
  constexpr double cold = 0.05;
  check_options(options);
  Matrix spins(patterns.rows(), visible);
  for_each_chain(*this, patterns, options.seed, [&](Chain& chain, Index row, Random& random) {
    double lowest = infinity;
    for (int run = 0; run < chains; ++run) {
      chain.anneal(options, cold, random);
      for (int sweep = 0; sweep < options.sweeps; ++sweep) chain.sweep(cold / 1000, random);
      if (chain.energy() >= lowest) continue;
      lowest = chain.energy();
      spins.row(row) = chain.spins().head(visible).transpose();
    }
  });
  return from_spins(spins, off);
}

void Boltzmann::check() const {
  if (visible < 1 || visible > biases.size() || weights.rows() != biases.size() ||
      weights.cols() != biases.size() || !biases.allFinite() || !weights.allFinite())
    throw InvalidArgument(
        "a Boltzmann machine needs a visible unit, and finite weights and a bias for every unit");
}

Json Boltzmann::to_json() const {
  return {{"weights", to_array(weights)},
          {"biases", to_array(biases.transpose())},
          {"visible", visible},
          {"off", off}};
}

Boltzmann Boltzmann::from_json(const Json& tree) {
  Boltzmann machine{symmetric_from_json(tree.at("weights")),
                    from_array(tree.at("biases"), 1).transpose(), tree.at("visible"),
                    off_from_json(tree)};
  machine.check();
  return machine;
}

}  // namespace widrow
