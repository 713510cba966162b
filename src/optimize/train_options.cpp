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
  list.add("precision", precision,
           "Whether float32 may shape the steps of lm, bayes, sgd and adam");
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
  list.add("learning_rate", learning_rate, "The step size of gd, sgd, adam and quickprop",
           {0, 1e100});
  list.add("batch_size", batch_size, "The most rows in a step of sgd and adam", {1});
  list.add("anneal", anneal, "Whether the rate of sgd and adam falls to zero over max_epochs");
  list.add("seed", seed, "The seed of the trainers that shuffle rows or draw points", {0});

  list.add("momentum", momentum,
           "The share of its last step that gd, sgd or adam keeps; at 0, adam is RMSprop", {0, 1});
  list.add("nesterov", nesterov, "Whether gd and sgd look ahead along their momentum");
  list.add("adaptive_rate", adaptive_rate,
           "Whether gd and sgd raise their rate after a good epoch, and undo a bad one");
  list.add("rate_increase", rate_increase, "An adaptive rate's factor once the loss falls", {1});
  list.add("rate_decrease", rate_decrease, "An adaptive rate's factor once an epoch is undone",
           {tiny, 1});
  list.add("max_loss_growth", max_loss_growth,
           "The most that an epoch may multiply the loss by, under an adaptive rate or quickprop",
           {1});

  list.add("rprop_start", rprop_start, "Each weight's first step under rprop", {tiny, 1e100});
  list.add("rprop_increase", rprop_increase, "A step's factor while its gradient keeps its sign",
           {1});
  list.add("rprop_decrease", rprop_decrease, "A step's factor when its gradient's sign flips",
           {tiny, 1});
  list.add("rprop_max", rprop_max, "The largest step of rprop", {tiny});
  list.add("quickprop_growth", quickprop_growth,
           "The most that a step of quickprop may be, as a multiple of the last", {1, 100});

  list.add("cg_rule", cg_rule, "How cg mixes its last direction with the gradient");
  list.add("line_search", line_search, "How cg, bfgs and oss find a step's length");
  list.add("search_decrease", search_decrease,
           "The share of the fall that its first slope promises which a line search must reach",
           {0, 0.5});
  list.add("search_slope", search_slope,
           "The share of its first slope that a wolfe search may leave", {tiny, 1});

  list.add("population", population,
           "The chains of annealing, or the points in a generation of swarm, genetic and cmaes",
           {1, 1e6});
  list.add("spread", spread,
           "The standard deviation of the first points about the start, without gradients",
           {tiny, 1e100});
  list.add("temperature", temperature, "The first temperature of annealing, in units of the loss",
           {0, 1e100});
  list.add("cooling", cooling, "The temperature's factor in each epoch", {tiny, 1});
  list.add("inertia", inertia, "The share of its velocity that a particle of swarm keeps", {0, 1});
  list.add("attraction", attraction,
           "The pull on a particle towards its own best point and its neighbours'", {0, 4});
  list.add("crossover_rate", crossover_rate,
           "The share of genetic's children that have two parents", {0, 1});
  list.add("mutation_rate", mutation_rate,
           "The chance that genetic perturbs each weight of a child", {0, 1});
}

}  // namespace widrow
