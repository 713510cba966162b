// Learning vector quantisation: a row is of the class of its nearest prototype.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "widrow/core/options.h"
#include "widrow/optimize/minimize.h"

namespace widrow {

struct Codebook {
  Matrix prototypes;
  Rows classes;  ///< Each prototype's, counted from 0, in rising order.
  /// How much each column counts: a squared distance is the sum of relevance * difference^2.
  Vector relevances;

  /// From each row to the nearest prototype of each class; infinite for a class that has none.
  Matrix squared_distances(MatrixView x, Index class_count) const;
  Rows classify(MatrixView x) const;
  /// Throws InvalidArgument if the parts disagree.
  void check() const;
};

/// Finite rows, each of a class counted from 0.
struct ClassRows {
  Matrix inputs;
  Rows classes;
  Vector weights;  ///< Empty, or one for each row.
};

/// Kohonen's three rules, and generalised LVQ (Sato and Yamada 1996).
enum class LvqRule { glvq, lvq1, lvq21, lvq3 };
constexpr auto names(LvqRule /*tag*/) { return std::array{"glvq", "lvq1", "lvq21", "lvq3"}; }

/// See declare() for each field's meaning.
struct LvqOptions {
  LvqRule rule = LvqRule::glvq;
  std::optional<Index> prototypes;
  std::optional<int> max_epochs;
  bool relevances = true;
  double steepness = 4;
  std::optional<double> learning_rate;
  double window = 0.25;
  double epsilon = 0.2;

  void declare(OptionList& list);
  /// max_epochs, or what suits the rule for so many prototypes and rows.
  int epochs_for(Index prototype_count, Index rows) const;
};

/// The centres of k-means on each class, with equal relevances. A class has fewer than `per_class`
/// if it has fewer than twice so many rows.
Codebook start_codebook(const ClassRows& rows, Index per_class, std::uint64_t seed = 0);

/// One pass of LVQ 1, 2.1 or 3 over the rows, in a random order. The rate falls to 0 over `epochs`.
/// Returns the share of rows that were classified wrongly as it went.
double run_lvq_epoch(Codebook& codebook, const ClassRows& rows, const LvqOptions& options,
                     int epoch, int epochs, std::uint64_t seed = 0);

/// The sum over rows of logistic(steepness * (d+ - d-) / (d+ + d-)), where d+ and d- are the
/// squared distances to the nearest right and wrong prototypes. Its weights are the prototypes and,
/// if they are learnt, the relevances' roots (Hammer and Villmann 2002). The rows must outlive it.
class GlvqObjective final : public GradientObjective {
 public:
  GlvqObjective(Codebook start, const ClassRows& rows, const LvqOptions& options);

  Vector start() const;
  /// Its relevances have a mean of 1.
  Codebook codebook(const Vector& weights) const;
  /// How to minimise it.
  TrainOptions training() const;

  Index size() const override;
  double value(const Vector& weights) override;
  double value_and_gradient(const Vector& weights, Vector& gradient) override;
  double loss_scale() const override { return 1 / total_weight_; }

 private:
  Vector roots_of(const Vector& weights) const;

  Codebook start_;
  const ClassRows& rows_;
  LvqOptions options_;
  double total_weight_;
};

/// A class of a very few rows gets a prototype as any other does, which may then claim many rows of
/// its neighbours. This removes such prototypes if the rows are classified better without them.
void drop_stray_prototypes(Codebook& codebook, const ClassRows& rows);

/// With options.prototypes for each class, or one.
Codebook train_lvq(const ClassRows& rows, const LvqOptions& options = {}, std::uint64_t seed = 0);

}  // namespace widrow
