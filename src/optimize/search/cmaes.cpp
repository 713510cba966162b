// CMA-ES with the constants and the negative weights of Hansen's tutorial (2016). Points are drawn
// as mean + sigma A z, where C = AA' is a Cholesky factorisation (Krause et al. 2016). A run that
// stalls starts again with twice the population (Auger and Hansen 2005).
#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <utility>

#include "optimize/dense/product.h"
#include "optimize/search/search.h"

namespace widrow {
namespace {

/// What follows from the number of weights, n, and the population.
struct CmaRates {
  CmaRates(double n, Index population) : weights(population), parents(population / 2) {
    for (Index i = 0; i < population; ++i) weights[i] = std::log((population + 1.0) / 2 / (i + 1));
    auto good = weights.head(parents);
    auto bad = weights.tail(population - parents);
    good /= good.sum();
    bad /= -bad.sum();
    mass = 1 / good.squaredNorm();
    sigma_path = (mass + 2) / (n + mass + 5);
    damping = 1 + sigma_path + 2 * std::max(0.0, std::sqrt((mass - 1) / (n + 1)) - 1);
    path = (4 + mass / n) / (n + 4 + 2 * mass / n);
    rank_one = 2 / ((n + 1.3) * (n + 1.3) + mass);
    rank_many = std::min(1 - rank_one, 2 * (mass - 1.75 + 1 / mass) / ((n + 2) * (n + 2) + mass));
    bad *= std::min({1 + rank_one / rank_many, 1 + 2 / bad.squaredNorm() / (mass + 2),
                     (1 - rank_one - rank_many) / (n * rank_many)});
  }

  Vector weights;  ///< By rank. The parents' sum to 1, and the others' are negative.
  Index parents;
  double mass;  ///< The effective number of parents.
  double sigma_path;
  double damping;
  double path;
  double rank_one;
  double rank_many;
};

class Cmaes final : public Search {
 public:
  Cmaes(Objective& objective, Vector start, const TrainOptions& options)
      : Search(objective, std::move(start), options), origin_(weights_) {
    start_run();
    keep(origin_, mean_, path_, sigma_path_, covariance_, factor_, sigma_, restarts_, age_,
         stalled_, best_, best_median_);
  }

  void annotate(Epoch& epoch) const override { epoch.step_size = spread(); }

 private:
  static constexpr double most_doublings = 5;

  double spread() const { return sigma_ * std::sqrt(covariance_.diagonal().mean()); }

  void start_run() {
    mean_ = origin_;
    path_ = sigma_path_ = Vector::Zero(mean_.size());
    covariance_ = factor_ = Matrix::Identity(mean_.size(), mean_.size());
    sigma_ = options_.spread;
    age_ = stalled_ = 0;
    best_ = best_median_ = infinity;
  }

  void begin(Random& /*random*/) override {}

  void advance(Random& random) override {
    const Index n = mean_.size();
    // The count may have come from a damaged file.
    const Index population =
        count_ << static_cast<int>(restarts_ > 0 ? std::min(restarts_, most_doublings) : 0);
    const CmaRates rates(n, population);
    const Matrix z = normal_matrix(population, n, random);
    const Matrix y = times_transposed(z, factor_);
    const Vector costs = judge((sigma_ * y).rowwise() + mean_.transpose());
    const Rows order = ranking(costs);
    ++age_;
    adapt(rates, z(order, Eigen::all), y(order, Eigen::all));

    // On a plateau look further, and where nothing can be evaluated, nearer.
    const double best = costs[order[0]];
    if (best == costs[order[population * 7 / 10]]) sigma_ *= std::isinf(best) ? 0.5 : 1.4;
    const bool gained = improves(best_, best);
    stalled_ = improves(best_median_, costs[order[population / 2]]) || gained ? 0 : stalled_ + 1;

    // C changes so slowly that one factorisation serves several generations.
    const double interval = std::ceil(0.1 / n / (rates.rank_one + rates.rank_many));
    const bool is_sound = std::fmod(age_, interval) != 0 || factorize();
    if (!is_sound || stalled_ > 120 + 30.0 * n / population ||
        !(spread() > 1e-13 * options_.spread && spread() < 1e13 * options_.spread)) {
      ++restarts_;
      start_run();
    }
  }

  bool improves(double& record, double cost) const {
    const bool is_better = cost + options_.tolerance * std::abs(cost) < record;
    if (is_better) record = cost;
    return is_better;
  }

  /// From a generation's z and y = A z, the best first.
  void adapt(const CmaRates& rates, const Matrix& z, const Matrix& y) {
    const double n = mean_.size();
    const auto average = [&](const Matrix& rows) {
      Vector sum = Vector::Zero(rows.cols());
      for (Index i = 0; i < rates.parents; ++i) sum += rates.weights[i] * rows.row(i).transpose();
      return sum;
    };
    const auto extend = [&](Vector& path, double rate, const Vector& step) {
      path = (1 - rate) * path + std::sqrt(rate * (2 - rate) * rates.mass) * step;
    };
    const Vector move = average(y);
    mean_ += sigma_ * move;

    // Under random selection the path would be as long as a standard normal vector.
    extend(sigma_path_, rates.sigma_path, average(z));
    const double length = sigma_path_.norm() / (std::sqrt(n) * (1 - 0.25 / n + 1 / (21 * n * n)));
    sigma_ *= std::exp(std::min(1.0, rates.sigma_path / rates.damping * (length - 1)));

    // While sigma is far too small, the path would stretch C in its place.
    const bool is_steady =
        length < (1.4 + 2 / (n + 1)) * std::sqrt(1 - std::pow(1 - rates.sigma_path, 2 * age_));
    extend(path_, rates.path, is_steady ? move : Vector::Zero(move.size()));
    const double lost = is_steady ? 1 : 1 - rates.path * (2 - rates.path);
    covariance_ *= 1 - rates.rank_one * lost - rates.rank_many * rates.weights.sum();

    // C += rank_one p p' + rank_many sum w y y'. Scaling the negative terms keeps it positive.
    Matrix terms(y.rows() + 1, y.cols());
    terms << y, path_.transpose();
    Matrix weighted = terms;
    for (Index i = 0; i < y.rows(); ++i)
      weighted.row(i) *=
          rates.rank_many * rates.weights[i] * (i < rates.parents ? 1 : n / z.row(i).squaredNorm());
    weighted.bottomRows(1) *= rates.rank_one;
    covariance_ += times(weighted.transpose(), terms);
  }

  bool factorize() {
    const Eigen::LLT<Matrix> cholesky(covariance_);
    factor_ = cholesky.matrixL();
    return cholesky.info() == Eigen::Success && factor_.allFinite();
  }

  Vector origin_;  ///< Where each run starts.
  Vector mean_;
  Vector path_;
  Vector sigma_path_;
  Matrix covariance_;
  Matrix factor_;
  double sigma_ = 0;
  double restarts_ = 0;
  double age_ = 0;      ///< This run's generations.
  double stalled_ = 0;  ///< Those since its best or its median cost last set a record.
  double best_ = infinity;
  double best_median_ = infinity;
};

}  // namespace

std::unique_ptr<Stepper> make_cmaes(Objective& objective, Vector start,
                                    const TrainOptions& options) {
  return std::make_unique<Cmaes>(objective, std::move(start), options);
}

}  // namespace widrow
