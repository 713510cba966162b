// Learning rules: changes to one layer's weights from what that layer sees and gives.
#pragma once

#include <array>
#include <optional>

#include "widrow/core/matrix.h"
#include "widrow/core/options.h"

namespace widrow {

/// The change to unit i's weights w for an input p, at rate r. a is the unit's output, t its target
/// and e = t - a. A bias learns as a weight whose input is 1.
enum class Rule {
  perceptron,             ///< r e p
  normalized_perceptron,  ///< r e p / sqrt(1 + |p|^2)
  lms,                    ///< r e p, which is Widrow and Hoff's rule for ADALINE
  normalized_lms,         ///< r e p / (1 + |p|^2)
  delta,                  ///< r e f'(n) p; in any layer, r times the downhill gradient
  hebb,                   ///< r a p
  oja,                    ///< r a (p - a w)
  sanger,                 ///< r a (p - the sum of a_k w_k over k <= i)
  correlation,            ///< r t p
  instar,                 ///< r a (p - w)
  outstar,                ///< r p_j (t - w_j) for each weight j; without targets, a stands for t
  kohonen,                ///< r (p - w) if a is not 0
  conscience,  ///< For a bias: it is e / c, where c, the unit's share of wins, moves by r (a - c)
  som,         ///< r h (p - w), where h falls with the unit's distance from the winner
  batch_som,   ///< To the mean of the samples, each weighted by h
  lvq1,        ///< The nearest unit moves by r (p - w) if its class is right, else by -r (p - w)
  lvq2,        ///< If the nearest is wrong, the second right and p in the window, both move so
  lvq21,       ///< LVQ 2.1: the same, whichever of the two is the wrong one
  lvq3,        ///< As lvq21; and if both are right, both move by epsilon r (p - w)
};
constexpr auto names(Rule /*tag*/) {
  return std::array{"perceptron",  "normalized_perceptron",
                    "lms",         "normalized_lms",
                    "delta",       "hebb",
                    "oja",         "sanger",
                    "correlation", "instar",
                    "outstar",     "kohonen",
                    "conscience",  "som",
                    "batch_som",   "lvq1",
                    "lvq2",        "lvq21",
                    "lvq3"};
}

/// h for a unit at distance d from the winner.
enum class Neighborhood {
  gaussian,  ///< e^(-d^2 / 2 radius^2)
  bubble,    ///< 1 within the radius
  halved,    ///< 1 for the winner, and 0.5 for others within the radius
};
constexpr auto names(Neighborhood /*tag*/) { return std::array{"gaussian", "bubble", "halved"}; }

/// See declare() for each field's meaning. A rule ignores the fields of the others.
struct RuleOptions {
  Rule rule = Rule::lms;
  std::optional<double> rate;  ///< By default, usual_rate(rule).
  double decay = 0;            ///< Each update also takes away this share of the weights.
  double momentum = 0;         ///< The change is m times the last one, plus 1 - m times the rule's.
  bool sum_to_one = false;     ///< Kohonen's rule then sees p / sum(p), and each row sums to 1.

  double window = 0.25;  ///< p is in it if min(d1 / d2, d2 / d1) > (1 - window) / (1 + window).
  double epsilon = 0.2;

  // Over the first ordering_steps updates, a map's rate and radius fall in a straight line to their
  // final values. After that the rate is final_rate * ordering_steps / step.
  Neighborhood neighborhood = Neighborhood::halved;
  Index ordering_steps = 1000;
  double final_rate = 0.02;
  std::optional<double> radius;  ///< By default, the greatest distance between units.
  double final_radius = 1;
  std::optional<double> tuning_radius;  ///< After the ordering steps; by default, final_radius.

  void declare(OptionList& list);
};

/// 1 for the perceptron's rules, 0.9 for a map, 0.5 for normalized_lms, 0.001 for the conscience,
/// and otherwise 0.01.
double usual_rate(Rule rule);

/// What a layer saw and gave. Rows are samples. A rule needs only those in its formula.
struct Signals {
  Matrix inputs;    ///< p: a column for each column of the weights.
  Matrix outputs;   ///< a: a column for each unit. A map's winner is the greatest.
  Matrix targets;   ///< t, NaN where unknown. For LVQ, above 0 at the units of the sample's class.
  Matrix errors;    ///< e. If empty, t - a.
  Matrix gradient;  ///< For `delta`: shaped as the weights, summed over the samples, downhill.
  Vector weights;   ///< Empty, or how much each sample counts.
};

/// What a rule remembers between updates.
struct RuleState {
  Index steps = 0;
  Matrix last_change;  ///< For momentum. Empty stands for zeros.
};

/// One update's change to `weights` (a row a unit), summed over the samples. Maps also need the
/// distances between their units. Throws InvalidArgument for a signal that is absent or misshapen.
Matrix weight_change(const RuleOptions& options, MatrixView weights, const Signals& signals,
                     RuleState& state, const Matrix& unit_distances = {});

/// Winner-take-all by lateral inhibition (MAXNET): each unit's activity a becomes
/// max(0, a - strength * the sum of the others') until at most one is left, or those left are tied.
/// Returns a row for each round, from the start. `strength` is below 1 / (units - 1), by default
/// 1 / units.
Matrix lateral_inhibition(const Vector& activities, std::optional<double> strength = {});

}  // namespace widrow
