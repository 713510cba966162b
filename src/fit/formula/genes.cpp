#include "fit/formula/genes.h"

#include <algorithm>
#include <cmath>

#include "widrow/core/error.h"

namespace widrow::gep {
namespace {

bool has_weighted_argument(Operation operation) {
  return operation == Operation::exp ||
         (operation >= Operation::sin && operation <= Operation::tanh);
}

/// Data come in any units, so constants come in many sizes.
double random_constant(Random& random) {
  const double size = random.uniform() < 0.7 ? 2 : std::pow(10, random.uniform(-3, 3));
  return size * random.normal();
}

}  // namespace

Alphabet::Alphabet(const FormulaOptions& options, Index variables, int level)
    : is_network_(options.evolve == Evolved::network), head_(options.head), variables_(variables) {
  using enum FormulaFunction;
  const std::vector<FormulaFunction> allowed = options.functions.value_or(
      std::vector{add, subtract, multiply, divide, square, sqrt, exp, log, sin, cos});
  const auto level_of = [](FormulaFunction function) {
    return function >= exp ? 2 : function == divide || function == sqrt ? 1 : 0;
  };
  if (allowed.empty())
    throw InvalidArgument("functions is empty; name at least one, such as multiply");
  level = std::max(level, level_of(std::ranges::min(allowed, {}, level_of)));
  for (const FormulaFunction function : allowed)
    if (level_of(function) <= level)
      functions_.insert(functions_.end(),
                        function == multiply ? 3
                        : function <= divide ? 2
                                             : 1,
                        static_cast<Operation>(function));
}

Index Alphabet::arity_of(const Locus& locus) const {
  return is_network_ && locus.operation == Operation::tanh ? locus.number : arity(locus.operation);
}

Locus Alphabet::random_locus(bool is_function, Random& random) const {
  Locus locus{Operation::variable, random.below(variables_)};
  if (is_network_) {
    if (is_function) locus = {Operation::tanh, 1 + random.below(most_arity())};
    locus.constant = random.normal();
    locus.weight = random.normal();
    return locus;
  }
  if (is_function)
    locus = {functions_[random.below(std::ssize(functions_))]};
  else if (random.uniform() < 0.2)
    locus = {Operation::constant};
  locus.constant = random_constant(random);
  if (random.uniform() < 0.7) locus.weight = random_constant(random);
  return locus;
}

Gene Alphabet::random_gene(Random& random) const {
  const double functions = random.uniform(0.2, 0.7);
  Gene gene(gene_length());
  for (Index i = 0; i < gene_length(); ++i)
    gene[i] = random_locus(i < head_ && random.uniform() < (i == 0 ? 0.85 : functions), random);
  return gene;
}

void Alphabet::mutate(Gene& gene, Random& random) const {
  const Index place = random.below(random.uniform() < 0.7 ? expressed_length(gene) : gene_length());
  if (random.uniform() < 0.75) {
    gene[place] = random_locus(place < head_ && random.uniform() < 0.5, random);
  } else {
    gene[place].constant *= 1 + 0.3 * random.normal();
    gene[place].weight *= 1 + 0.3 * random.normal();
  }
}

/// Copies up to three symbols into the head, whose last symbols fall off. Only a run that starts
/// with a function may go to the root.
void Alphabet::transpose(Gene& gene, const Gene& source, Random& random) const {
  const Index from = random.below(gene_length());
  const bool to_root = arity_of(source[from]) > 0 && random.uniform() < 0.5;
  const Index to = to_root || head_ == 1 ? 0 : 1 + random.below(head_ - 1);
  const Index count = std::min({1 + random.below(3), gene_length() - from, head_ - to});
  std::shift_right(gene.begin() + to, gene.begin() + head_, count);
  std::copy_n(source.begin() + from, count, gene.begin() + to);
}

void Alphabet::breed(Chromosome& child, const Chromosome& mate, Random& random) const {
  const auto chance = [&](double probability) { return random.uniform() < probability; };
  const auto any_gene = [&] { return random.below(std::ssize(child)); };
  if (chance(0.3)) {  // recombination at two points, or at one and the end
    const Index length = std::ssize(child) * gene_length();
    const Index one = random.below(length);
    const Index other = chance(0.5) ? length : random.below(length);
    for (Index i = std::min(one, other); i < std::max(one, other); ++i)
      child[i / gene_length()][i % gene_length()] = mate[i / gene_length()][i % gene_length()];
  }
  // A whole gene: the mate's, a copy of the child's own that is then free to change, or a new one.
  const Index replaced = any_gene();
  if (const double draw = random.uniform(); draw < 0.25) {
    child[replaced] = mate[any_gene()];
  } else if (draw < 0.4) {
    child[replaced] = child[any_gene()];
    mutate(child[replaced], random);
  } else if (draw < 0.65) {
    child[replaced] = random_gene(random);
  }
  if (chance(0.2)) {
    const Gene& source = mate[any_gene()];
    transpose(child[any_gene()], source, random);
  }
  if (chance(0.1)) {
    Gene& gene = child[any_gene()];
    const Index first = random.below(head_);
    std::reverse(gene.begin() + first, gene.begin() + first + 1 + random.below(head_ - first));
  }
  while (chance(0.5)) mutate(child[any_gene()], random);
}

Rows Alphabet::first_operands(const Gene& gene) const {
  Rows firsts;
  for (Index next = 1; std::ssize(firsts) < next;) {
    firsts.push_back(next);
    next += arity_of(gene[firsts.size() - 1]);
  }
  return firsts;
}

Index Alphabet::expressed_length(const Gene& gene) const {
  return std::ssize(first_operands(gene));
}

Formula Alphabet::express(const Gene& gene) const {
  const Rows firsts = first_operands(gene);
  const auto weighted = [](double weight, Formula formula) {
    return joined(Operation::multiply, constant(weight), std::move(formula));
  };
  std::vector<Formula> parts(firsts.size());
  for (Index i = std::ssize(parts) - 1; i >= 0; --i) {
    const Locus& locus = gene[i];
    const auto operand = [&](Index k) { return std::move(parts[firsts[i] + k]); };
    if (locus.operation == Operation::variable) {
      parts[i] = variable(locus.number);
    } else if (locus.operation == Operation::constant) {
      parts[i] = constant(locus.constant);
    } else if (is_network_) {
      Formula net = constant(locus.constant);
      for (Index k = 0; k < locus.number; ++k)
        net = joined(Operation::add, std::move(net),
                     weighted(gene[firsts[i] + k].weight, operand(k)));
      parts[i] = applied(Operation::tanh, std::move(net));
    } else if (arity(locus.operation) == 2) {
      parts[i] = joined(locus.operation, operand(0), operand(1));
    } else if (has_weighted_argument(locus.operation)) {
      parts[i] = applied(locus.operation, weighted(locus.weight, operand(0)));
    } else {
      parts[i] = applied(locus.operation, operand(0), locus.operation == Operation::power ? 2 : 0);
    }
  }
  return std::move(parts[0]);
}

std::vector<double*> Alphabet::parameters(Gene& gene) const {
  std::vector<double*> found;
  for (Locus& locus : std::span(gene).first(expressed_length(gene))) {
    if (locus.operation == (is_network_ ? Operation::tanh : Operation::constant))
      found.push_back(&locus.constant);
    if (is_network_ ? &locus != gene.data() : has_weighted_argument(locus.operation))
      found.push_back(&locus.weight);
  }
  return found;
}

void Alphabet::add_units(const Gene& gene, Network& network, Index layer,
                         const Vector& weights) const {
  const Rows firsts = first_operands(gene);
  Rows layers(firsts.size());
  const auto feed = [&](Index place, Index to, const Vector& by) {
    if (gene[place].operation == Operation::tanh) {
      network.connect(Source::layer(layers[place]), to).weights.values = by;
      return;
    }
    const auto known = std::ranges::find_if(network.connections, [&](const Connection& connection) {
      return connection.from.is_input && connection.to == to;
    });
    Connection& connection =
        known == network.connections.end() ? network.connect(Source::input(0), to) : *known;
    connection.weights.values.col(gene[place].number) += by;
  };
  for (Index i = std::ssize(firsts) - 1; i >= 0; --i) {
    if (gene[i].operation != Operation::tanh) continue;
    layers[i] = network.add_layer(1, Transfer::tanh);
    network.layers[layers[i]].bias->values(0, 0) = gene[i].constant;
    for (Index k = firsts[i]; k < firsts[i] + gene[i].number; ++k)
      feed(k, layers[i], Vector::Constant(1, gene[k].weight));
  }
  feed(0, layer, weights);
}

Matrix Alphabet::write(const Gene& gene) {
  Matrix rows(gene.size(), 4);
  for (Index i = 0; const Locus& locus : gene)
    rows.row(i++) << static_cast<double>(locus.operation), locus.number, locus.constant,
        locus.weight;
  return rows;
}

Gene Alphabet::read(const Matrix& rows) const {
  const auto require = [](bool is_sound) {
    if (!is_sound)
      throw InvalidArgument("the checkpoint holds a damaged gene; fit without --resume");
  };
  require(rows.rows() == gene_length() && rows.cols() == 4 && rows.allFinite());
  Gene gene;
  for (Index i = 0; i < rows.rows(); ++i) {
    require(rows(i, 0) >= 0 && rows(i, 0) <= static_cast<int>(Operation::variable) &&
            rows(i, 1) >= 0 && rows(i, 1) <= std::max(variables_, most_arity()));
    const Locus locus{static_cast<Operation>(rows(i, 0)), static_cast<Index>(rows(i, 1)),
                      rows(i, 2), rows(i, 3)};
    require(locus.operation == Operation::variable
                ? locus.number < variables_
                : (!is_network_ || locus.operation == Operation::tanh) &&
                      arity_of(locus) <= (i < head_ ? most_arity() : 0));
    gene.push_back(locus);
  }
  return gene;
}

}  // namespace widrow::gep
