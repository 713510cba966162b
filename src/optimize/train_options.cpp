#include "widrow/optimize/minimize.h"

namespace widrow {

void TrainOptions::declare(OptionList& list) {
  constexpr double tiny = 1e-300;
  list.add("trainer", trainer, "The training algorithm");
  list.add("max_epochs", max_epochs, "Stop after this many epochs", {0});
  list.add("max_seconds", max_seconds, "Stop after this much time", {0});
  list.add("goal", goal, "Stop once the loss is this or less");
  list.add("min_gradient", min_gradient,
           "Stop once the norm of the loss's gradient is this or less", {0});
  list.add("tolerance", tolerance,
           "Stop once ten epochs change the loss by less than this fraction", {0});
  list.add("patience", patience, "Stop after this many epochs without a better validation loss",
           {1});
  list.add(
      "weight_decay", weight_decay,
      "Add this times half the weights' sum of squares to the summed error; bayes starts from it",
      {0, 1e100});
  list.add("precision", precision, "Whether float32 may shape the steps of lm, bayes and adam");
  list.add("damping_rule", damping_rule, "How lm and bayes adapt their damping");
  list.add("damping", damping, "The first damping of lm and bayes, added to the diagonal of J'J",
           {tiny});
  list.add("damping_increase", damping_increase, "The marquardt rule's factor after a failed step",
           {1.001});
  list.add("damping_decrease", damping_decrease, "The marquardt rule's factor after a good step",
           {tiny, 1});
  list.add("max_damping", max_damping, "Stop lm and bayes once the damping passes this", {0});
  list.add("scg_sigma", scg_sigma, "The distance over which scg measures the curvature", {tiny});
  list.add("scg_lambda", scg_lambda, "The first damping of scg", {0});
  list.add("learning_rate", learning_rate, "The largest step of adam", {0, 1e100});
  list.add("batch_size", batch_size, "The most rows in a step of adam", {1});
  list.add("anneal", anneal, "Whether adam's rate falls to zero over max_epochs");
  list.add("seed", seed, "The seed of adam's shuffling", {0});
}

}  // namespace widrow
