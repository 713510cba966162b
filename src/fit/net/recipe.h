#pragma once

#include <string>
#include <vector>

#include "widrow/fit/net.h"
#include "widrow/network/train.h"

namespace widrow {

/// All that it takes to train one network, but for the rows and the seed.
struct Recipe {
  std::vector<Index> hidden;
  Transfer transfer = Transfer::tanh;
  Shortcuts shortcuts = Shortcuts::none;
  Init init = Init::glorot;
  Prior prior = Prior::single;
  TrainOptions training;
  Index most_inputs =
      0;  ///< Unless 0, it sees only this many features, chosen on its training rows.
  double validation = 0;  ///< The share of rows on which to stop early.
  std::optional<Loss> loss;
  std::optional<double> loss_width;  ///< If a robust loss has none, it is found from the errors.

  bool is_robust() const { return loss >= Loss::huber; }
  /// Equal for recipes that differ at most in how long they train.
  std::string description() const;
};

/// About the multiply-adds that the recipe takes on all the problem's rows.
double recipe_work(const Recipe& recipe, const Problem& problem);

/// A linear or softmax regression, with its ridge penalty set by the evidence if that is
/// affordable.
Recipe linear_recipe(const Problem& problem);

/// Cheap candidates, whose validation loss tells how noisy the problem is. There may be none.
std::vector<Recipe> pilot_recipes(const Problem& problem, const NetOptions& options);

/// The other candidates, sized to the problem's work, the safest first. There is at least one.
/// `noise` is the best pilot's validation loss.
std::vector<Recipe> main_recipes(const Problem& problem, const NetOptions& options, double noise);

/// The recipe for a network of these sizes when there is to be no choice.
Recipe recipe_for(std::vector<Index> hidden, const Problem& problem, NetOptions options);

/// Too few distinct rows to choose among recipes, or to stop early.
bool is_tiny(const Problem& problem);

}  // namespace widrow
