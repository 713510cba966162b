#include "fit/formula/algebra.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace widrow::gep {
namespace {

/// Turns formulas into sums of products of *atoms* (variables, calls, and sums that are kept
/// whole), and back.
class Gatherer {
 public:
  using Product = std::map<std::string, int>;  ///< Each atom's text, and its exponent.
  using Sum = std::map<Product, double>;

  explicit Gatherer(bool expand) : expand_(expand) {}

  Sum gather(const Formula& formula) {
    using enum Formula::Operation;
    if (formula.operation == constant) return number(formula.number);
    if (formula.operation == variable) return atom(formula);
    Sum a = gather(formula.operands[0]);
    switch (formula.operation) {
      case add:
      case subtract:
        for (const auto& [product, factor] : gather(formula.operands[1]))
          add_term(a, product, formula.operation == add ? factor : -factor);
        return a;
      case multiply: return times(a, gather(formula.operands[1]));
      case divide: return times(a, reciprocal(gather(formula.operands[1])));
      case power: {
        if (!expand_) a = whole(a);
        Sum raised = a;
        for (int k = 1; k < formula.number; ++k) raised = times(raised, a);
        return raised;
      }
      default: {
        // sin, cos and tanh read better with an argument that starts with a plus.
        const bool flips = formula.operation >= sin && !a.empty() && a.rbegin()->second < 0;
        if (flips) a = times(number(-1), a);
        const Formula call = applied(formula.operation, build(a));
        return times(number(flips && formula.operation != cos ? -1 : 1),
                     is_number(a) ? number(call.evaluate(Matrix(1, 0))[0]) : atom(call));
      }
    }
  }

  /// The highest powers come first, and the constant last.
  Formula build(const Sum& sum) const {
    std::vector<std::pair<Product, double>> terms(sum.begin(), sum.end());
    std::ranges::stable_sort(terms, std::greater(), [](const auto& term) {
      int degree = 0;
      for (const auto& [text, exponent] : term.first) degree += std::abs(exponent);
      return degree;
    });
    if (terms.empty()) return constant(0);
    Formula formula = build_term(terms[0].first, terms[0].second);
    for (const auto& [product, factor] : std::span(terms).subspan(1))
      formula = joined(factor < 0 ? Operation::subtract : Operation::add, std::move(formula),
                       build_term(product, std::abs(factor)));
    return formula;
  }

 private:
  static Sum number(double value) { return value == 0 ? Sum() : Sum{{Product(), value}}; }
  static bool is_number(const Sum& sum) {
    return sum.empty() || (sum.size() == 1 && sum.begin()->first.empty());
  }
  static void add_term(Sum& sum, const Product& product, double factor) {
    sum[product] += factor;
    if (sum[product] == 0) sum.erase(product);
  }

  Sum atom(const Formula& formula) {
    const std::string text = formula.text();
    atoms_.try_emplace(text, formula);
    return {{Product{{text, 1}}, 1.0}};
  }
  /// As a single term.
  Sum whole(const Sum& sum) { return sum.size() > 1 ? atom(build(sum)) : sum; }

  Sum reciprocal(const Sum& sum) {
    if (sum.empty()) return number(1);  // as Formula::evaluate has it
    auto [product, factor] = std::pair<Product, double>(*whole(sum).begin());
    for (auto& [text, exponent] : product) exponent = -exponent;
    return {{product, 1 / factor}};
  }

  Sum times(Sum a, Sum b) {
    constexpr std::size_t most_terms = 40;
    if (!is_number(a) && !is_number(b) && (!expand_ || a.size() * b.size() > most_terms)) {
      a = whole(a);
      b = whole(b);
    }
    Sum result;
    for (const auto& [left, left_factor] : a) {
      for (const auto& [right, right_factor] : b) {
        Product product = left;
        for (const auto& [text, exponent] : right) {
          product[text] += exponent;
          if (product[text] == 0) product.erase(text);
        }
        add_term(result, product, left_factor * right_factor);
      }
    }
    return result;
  }

  Formula build_term(const Product& product, double factor) const {
    std::optional<Formula> term;
    if (factor != 1) term = constant(factor);
    for (const int sign : {1, -1}) {
      for (const auto& [text, exponent] : product) {
        if (exponent * sign < 0) continue;
        Formula part = atoms_.at(text);
        if (exponent * sign > 1) part = applied(Operation::power, std::move(part), exponent * sign);
        if (!term && sign > 0)
          term = std::move(part);
        else
          term = joined(sign > 0 ? Operation::multiply : Operation::divide,
                        term.value_or(constant(1)), std::move(part));
      }
    }
    return term.value_or(constant(1));
  }

  bool expand_;
  std::map<std::string, Formula> atoms_;
};

void find_constants(Formula& formula, std::vector<double*>& found) {
  if (formula.operation == Operation::constant) found.push_back(&formula.number);
  for (Formula& operand : formula.operands) find_constants(operand, found);
}

/// With 0 digits it is 0.
double to_digits(double value, int digits) {
  if (digits == 0 || value == 0) return 0;
  const double places = digits - 1 - std::floor(std::log10(std::abs(value)));
  const double shift = std::pow(10, std::abs(places));
  return places > 0 ? std::round(value * shift) / shift : std::round(value / shift) * shift;
}

Formula rounded(const Formula& exact, const std::function<bool(const Formula&, double)>& accepts) {
  // Numbers that are all round at once are no accident, and may be as far off as chance allows.
  Formula formula = exact;
  std::vector<double*> constants;
  find_constants(formula, constants);
  std::vector<double> before;
  before.reserve(constants.size());
  for (double* number : constants)
    before.push_back(std::exchange(*number, std::round(*number * 10) / 10));
  if (accepts(formula, 2.0 * constants.size())) return formula;
  for (std::size_t i = 0; i < constants.size(); ++i) *constants[i] = before[i];

  for (double done = 0; double* number : constants) {
    const double unrounded = *number;
    const double allowance = ++done / constants.size() / 2;
    for (int digits = 0; digits <= 15; ++digits) {
      *number = to_digits(unrounded, digits);
      if (accepts(formula, allowance)) break;
      *number = unrounded;
    }
  }
  return formula;
}

}  // namespace

Formula simplified(const Formula& formula, bool expand) {
  Gatherer gatherer(expand);
  return gatherer.build(gatherer.gather(formula));
}

Formula tidied(const Formula& formula, const std::function<bool(const Formula&, double)>& accepts) {
  std::optional<Formula> best;
  for (const bool expand : {false, true}) {
    const Formula form = simplified(formula, expand);
    if (!accepts(form, 0.01)) continue;  // its terms may cancel, and lose their digits
    Formula plain = rounded(form, accepts);
    if (Formula shorter = simplified(plain, expand); accepts(shorter, 2.0 * form.size()))
      plain = std::move(shorter);
    // A sum of powers reads better than a product of sums, unless it is much longer.
    if (!best || plain.size() <= 1.3 * best->size()) best = std::move(plain);
  }
  return best ? *best : rounded(formula, accepts);
}

Matrix unscaled(const MatrixView& features, const Matrix& scaling) {
  Matrix values = features;
  for (Index j = 0; j < values.cols(); ++j)
    values.col(j) = values.col(j).array() * scaling(j, 1) + scaling(j, 0);
  return values;
}

}  // namespace widrow::gep
