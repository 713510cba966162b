// A competitive layer: the unit nearest to a row wins it, and moves toward it by Kohonen's rule.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "widrow/core/matrix.h"
#include "widrow/core/options.h"

namespace widrow {

/// The first weights: rows that lie well apart, or all at the mean, where only a conscience can
/// part them.
enum class CompetitiveStart { rows, mean };
constexpr auto names(CompetitiveStart /*tag*/) { return std::array{"rows", "mean"}; }

/// See declare() for each field's meaning.
struct CompetitiveOptions {
  Index clusters = 5;
  CompetitiveStart start = CompetitiveStart::rows;
  std::optional<int> max_epochs;
  double learning_rate = 0.1;
  double conscience = 0.3;
  bool sum_to_one = false;
  bool lateral_inhibition = false;

  void declare(OptionList& list);
};

/// Each row over its sum, as a layer with `sum_to_one` sees it. One whose sum is 0 is left as it
/// is.
Matrix as_shares(Matrix x);

/// Trains a layer an epoch at a time, on finite rows. They and their weights, which may be empty,
/// must outlive it. An epoch depends only on its number and the public fields.
class CompetitiveTrainer {
 public:
  /// With fewer distinct rows than `clusters`, a start from rows has only that many units.
  CompetitiveTrainer(const Matrix& x, const Vector& row_weights, const CompetitiveOptions& options,
                     std::uint64_t seed = 0, const Matrix& from = {});

  int epochs() const { return epochs_; }
  /// Runs one of them, counted from 0. Returns the rows' mean distance to their winners.
  double run_epoch(int epoch);

  Matrix weights;  ///< A row for each unit.
  Vector shares;   ///< Each unit's recent share of the wins, which the conscience evens out.
  double reach;    ///< The last epoch's result, which is the conscience's unit of distance.

 private:
  Index winner(Vector& scores) const;

  Matrix row_shares_;  ///< With sum_to_one.
  const Matrix& x_;
  const Vector& row_weights_;
  CompetitiveOptions options_;
  std::uint64_t seed_;
  int epochs_;
};

/// The units' weights.
Matrix train_competitive(const Matrix& x, const CompetitiveOptions& options = {},
                         const Vector& row_weights = {}, std::uint64_t seed = 0);

/// Forward counter-propagation (Hecht-Nielsen 1987): a competitive layer of instars, each of which
/// drives an outstar that has learnt the targets of the rows that it wins.
struct Counterprop {
  Matrix instars;      ///< A row for each unit.
  Matrix outstars;     ///< Likewise.
  double spacing = 1;  ///< The usual squared distance between neighbouring instars.

  /// With infinite `sharpness`, the winner's outstar. Otherwise the mean of them all, weighted by
  /// e^(-sharpness * squared distance / spacing).
  Matrix predict(MatrixView x, double sharpness = infinity) const;
};

/// Trains an outstar for each instar that wins a row, and leaves out the others. NaN is a missing
/// target. Each outstar starts at the targets' mean, which counts as `prior` rows.
Counterprop join_outstars(const Matrix& instars, MatrixView x, MatrixView targets,
                          const Vector& row_weights = {}, double prior = 0);

}  // namespace widrow
