#pragma once

#include <memory>

#include "fit/formula/genes.h"
#include "widrow/core/dataset.h"

namespace widrow::gep {

/// A gene's values on the judge's rows, weighted, centred and of length 1. Empty if the gene is
/// constant, or may be undefined.
struct Expressed {
  Vector values;
  Index symbols = 0;
  Index parameters = 0;
};

struct Individual {
  Chromosome genes;
  std::vector<std::shared_ptr<const Expressed>> expressed;  ///< Shared with its relatives.
  Rows used;         ///< The genes that are worth their symbols.
  double error = 1;  ///< The share of the targets' variance that they leave.
  double cost = 0;
};

/// Links genes as a weighted sum, by least squares, and weighs the error against the length:
///     cost = ln(error + enough) + parsimony * symbols * ln(rows) / (2 (rows - parameters)).
class Judge {
 public:
  /// `data` has one weight a row. `box` is where genes must be defined. All must outlive the judge.
  Judge(const Alphabet& alphabet, const Dataset& data, std::span<const Range> box, double parsimony,
        double enough);

  bool is_solved_by(const Individual& individual) const { return individual.error < enough_; }

  /// It takes the values of genes that it shares with `relatives` from them.
  Individual assess(Chromosome genes,
                    std::initializer_list<const Individual*> relatives = {}) const;
  /// Improves the numbers in the genes that are used, by Levenberg-Marquardt on the error that is
  /// left after linking (variable projection).
  void tune(Individual& individual, int epochs) const;

 private:
  std::shared_ptr<const Expressed> express(Gene gene) const;
  /// Takes the weighted mean off.
  void centre(Vector& values) const;
  /// What the used genes leave of the targets. NaN if one of them has no values.
  Vector residuals(const Individual& individual) const;

  const Alphabet& alphabet_;
  const Matrix& inputs_;
  std::span<const Range> box_;
  Vector roots_;    ///< Of the rows' weights. Its length is 1.
  Matrix targets_;  ///< A row for each, weighted and centred. Their squares sum to 1, or 0.
  double symbol_cost_;
  double enough_;  ///< An error so small that less is not worth a longer formula.
};

}  // namespace widrow::gep
