// With e_a an entrant's errors, a blend's squared error is w'G w, where G_ab = sum e_a e_b. So G is
// all that the weights need, and leaving rows out is leaving their part of it out.
#include "fit/auto/stacking.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace widrow {
namespace {

/// Each part of the rows is blended by weights from the others.
constexpr Index stacking_parts = 20;

/// Minimises w'G w over weights that are not negative and add up to 1, by moves between pairs.
Vector least_on_simplex(const Matrix& gram, const Rows& allowed) {
  Vector w = Vector::Zero(gram.rows());
  w(allowed).setConstant(1.0 / allowed.size());
  for (int sweep = 0; sweep < 200; ++sweep) {
    for (const Index a : allowed) {
      for (const Index b : allowed) {
        const double curvature = gram(a, a) + gram(b, b) - 2 * gram(a, b);
        if (a <= b || curvature <= 0) continue;
        const double move = std::clamp((gram.row(b) - gram.row(a)).dot(w) / curvature, -w[a], w[b]);
        w[a] += move;
        w[b] -= move;
      }
    }
  }
  return w / w.sum();
}

/// How many units the best entrant's squared errors q mostly come from: (sum q)^2 / sum q^2. A
/// classifier that is seldom wrong has few, however many rows there are.
double units_that_count(const std::map<Index, Vector>& squares_by_unit, Index entrants) {
  Vector sums = Vector::Zero(entrants);
  Vector squares = sums;
  for (const auto& [unit, own] : squares_by_unit) {
    sums += own;
    squares += own.cwiseAbs2();
  }
  Index best = 0;
  const double least = sums.minCoeff(&best);
  return squares[best] > 0 ? least * least / squares[best] : 1;
}

Vector find_weights(Matrix gram, double evidence, const Vector& tolls) {
  // Few rows favour an entrant by chance. Raising the diagonal draws the weights of equally good
  // ones together, and does nothing for one that is far behind.
  gram.diagonal() *= 1 + 2 / evidence;
  const auto loss_of = [&](const Rows& allowed) {
    const Vector w = least_on_simplex(gram, allowed);
    return w.dot(gram.lazyProduct(w));
  };
  Rows allowed = all_rows(gram.rows());
  while (allowed.size() > 1) {
    const double loss = loss_of(allowed);
    Rows best;
    double spare = 0;
    for (const Index entrant : allowed) {
      Rows others = allowed;
      std::erase(others, entrant);
      if (const double own = (1 + tolls[entrant]) * loss - loss_of(others); own >= spare) {
        spare = own;
        best = others;
      }
    }
    if (best.empty()) break;
    allowed = best;
  }
  return least_on_simplex(gram, allowed);
}

}  // namespace

Stack stack_entrants(std::span<const FoldRows> held_out,
                     const std::vector<std::vector<Matrix>>& outputs, const Encoding& encoding,
                     const Vector& tolls) {
  const Index entrants = tolls.size();
  const Index targets = std::ssize(encoding.targets);
  std::vector<Matrix> grams(stacking_parts * targets, Matrix::Zero(entrants, entrants));
  std::vector<std::map<Index, Vector>> squares_by_unit(targets);
  Vector errors(entrants);
  for (std::size_t fold = 0; fold < held_out.size(); ++fold) {
    const auto& [data, unit_of] = held_out[fold];

    for (Index row = 0; row < data.rows(); ++row) {
      for (Index j = 0; j < data.targets.cols(); ++j) {
        if (data.weight(row, j) == 0) continue;
        for (Index a = 0; a < entrants; ++a)
          errors[a] = outputs[fold][a](row, j) - data.targets(row, j);
        errors = (errors.array().abs() < 1e50).select(errors, 1e50);
        grams[unit_of[row] % stacking_parts * targets + encoding.outputs[j].variable] +=
            data.weight(row, j) * errors.lazyProduct(errors.transpose());
        squares_by_unit[encoding.outputs[j].variable]
            .try_emplace(unit_of[row], Vector::Zero(entrants))
            .first->second += data.weight(row, j) * errors.cwiseAbs2();
      }
    }
  }

  Vector evidence(targets);
  for (Index target = 0; target < targets; ++target)
    evidence[target] = units_that_count(squares_by_unit[target], entrants);
  const auto weights_without = [&](Index left_out) {
    Matrix by_target(entrants, targets);
    for (Index target = 0; target < targets; ++target) {
      Matrix gram = Matrix::Zero(entrants, entrants);
      for (Index part = 0; part < stacking_parts; ++part)
        if (part != left_out) gram += grams[part * targets + target];
      by_target.col(target) = find_weights(gram, evidence[target], tolls);
    }
    Matrix by_output(entrants, encoding.outputs.size());
    for (Index j = 0; j < by_output.cols(); ++j)
      by_output.col(j) = by_target.col(encoding.outputs[j].variable);
    return by_output;
  };
  std::vector<Matrix> weights(stacking_parts);
  for (Index part = 0; part < stacking_parts; ++part) weights[part] = weights_without(part);

  Stack stack{weights_without(-1)};
  for (std::size_t fold = 0; fold < held_out.size(); ++fold) {
    const auto& [data, unit_of] = held_out[fold];
    Matrix& blended = stack.outputs.emplace_back(Matrix::Zero(data.rows(), data.targets.cols()));
    for (Index row = 0; row < data.rows(); ++row)
      for (Index a = 0; a < entrants; ++a)
        if (const auto own = weights[unit_of[row] % stacking_parts].row(a); own.any())
          blended.row(row) += own.cwiseProduct(outputs[fold][a].row(row));
  }
  return stack;
}

}  // namespace widrow
