#pragma once

#include <optional>

#include "fit/formula/genes.h"
#include "widrow/core/dataset.h"

namespace widrow::gep {

/// The genes that were found for one target, linked.
struct Found {
  Chromosome genes;
  Rows used;
  /// A row for the number or for each class's score: a weight for each used gene, and a constant.
  Matrix links;
  std::vector<Formula>
      formulas;  ///< One for each row of the links, unless the genes are a network's.
  TrainReport report;
};

/// Evolves genes for `data`, whose targets are one number or the classes of one target, and are all
/// known. It has one weight a row. Nothing if there is no founder and the fit stopped it at once.
std::optional<Found> search(const Dataset& data, bool has_classes, const FormulaOptions& options,
                            Effort effort, const Chromosome& founder, const Job& job);

}  // namespace widrow::gep
