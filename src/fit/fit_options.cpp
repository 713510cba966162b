#include "widrow/fit/fit.h"

namespace widrow {

void FitOptions::declare(OptionList& list) {
  list.add("target", target, "The columns to predict; by default, the last");
  list.add("inputs", inputs, "The columns to predict from; by default, all others that are of use");
  list.add("task", task, "Whether the targets are quantities or classes");
  list.add("log", log, "Positive, skewed columns to model by their logarithms");
  list.add("weight", weight, "A column that says how much each row counts");
  list.add("split", split,
           "How rows are held out; by default by time if there are dates, else at random");
  list.add("group", group,
           "A column, such as a batch or a patient, whose rows are held out together");
  list.add("holdout", holdout,
           "Score on this one share of the rows instead of cross-validating; 0 for none", {0, 0.9});
  list.add("effort", effort, "How much work to spend on the search and the committee");
  list.add("seed", seed, "The seed of every random choice", {0});
  list.add("threads", threads,
           "How many threads to use; 0 for all cores. It never changes the result", {0, 4096});
  list.add("checkpoint", checkpoint, "A file in which to keep the state of training");
  list.add("checkpoint_seconds", checkpoint_seconds, "How often to write the checkpoint", {0});
  list.add("resume", resume, "Go on from the checkpoint, to the same model as an unbroken run");
}

}  // namespace widrow
