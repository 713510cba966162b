// Genes are strings of fixed length, read breadth first as trees (Ferreira's Karva notation). The
// head holds any symbols. The tail holds enough terminals to finish any tree, so that every change
// to a gene leaves a valid one, and what is not read lies in reserve.
#pragma once

#include <vector>

#include "fit/formula/algebra.h"
#include "widrow/core/random.h"
#include "widrow/network/network.h"

namespace widrow::gep {

/// A symbol with its numbers, which travel with it.
struct Locus {
  Operation operation = Operation::constant;  ///< In a network, tanh is a unit.
  Index number = 0;     ///< A variable's column, or how many inputs a unit has.
  double constant = 0;  ///< A constant's value, or a unit's bias.
  /// What multiplies the argument of exp, sin, cos or tanh; in a network, the weight into the
  /// parent.
  double weight = 1;

  bool operator==(const Locus&) const = default;
};
using Gene = std::vector<Locus>;
using Chromosome = std::vector<Gene>;

/// The symbols that an island's genes draw on, and what genes mean.
class Alphabet {
 public:
  static constexpr int levels = 4;

  /// Level 0 has only the functions that make polynomials, and level 1 those of algebra, as far as
  /// the options allow. Without them, close imitations would crowd out a simple, exact formula.
  Alphabet(const FormulaOptions& options, Index variables, int level);

  Index gene_length() const { return head_ + head_ * (most_arity() - 1) + 1; }
  Gene random_gene(Random& random) const;
  /// Recombines with `mate`, and then mutates, inverts and transposes.
  void breed(Chromosome& child, const Chromosome& mate, Random& random) const;

  Formula express(const Gene& gene) const;
  /// The number of symbols that are read.
  Index expressed_length(const Gene& gene) const;
  /// The numbers among those that change the gene's value.
  std::vector<double*> parameters(Gene& gene) const;
  /// Adds a gene's units to a network with one input, and connects them to `layer` by these
  /// weights.
  void add_units(const Gene& gene, Network& network, Index layer, const Vector& weights) const;

  /// A row for each locus. Reading throws InvalidArgument for what is no gene.
  static Matrix write(const Gene& gene);
  Gene read(const Matrix& rows) const;

 private:
  Index most_arity() const { return is_network_ ? 3 : 2; }
  Index arity_of(const Locus& locus) const;
  /// Where each symbol that is read has its first operand.
  Rows first_operands(const Gene& gene) const;
  Locus random_locus(bool is_function, Random& random) const;
  void mutate(Gene& gene, Random& random) const;
  void transpose(Gene& gene, const Gene& source, Random& random) const;

  bool is_network_;
  Index head_;
  Index variables_;
  std::vector<Operation> functions_;  ///< The commoner ones are repeated.
};

}  // namespace widrow::gep
