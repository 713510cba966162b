// Policies as predictors, which save and export, and policies from tables.
#pragma once

#include <string>
#include <vector>

#include "widrow/control/learn.h"
#include "widrow/fit/predictor.h"

namespace widrow {

/// Its inputs are x1, x2, ..., or the category "state". Its output is the action; or, of several,
/// 1 for the one to take and 0 for the others. That of a recurrent policy can only be exported.
Predictor policy_predictor(const Policy& policy);

/// See declare() for each field's meaning.
struct PolicyLogOptions {
  std::vector<std::string> inputs;
  std::string action = "action";
  std::string reward = "reward";
  std::string terminal;
  std::string episode;
  FittedQOptions learning;

  void declare(OptionList& list);
};

struct LoggedPolicy {
  Predictor
      predictor;  ///< A classifier of the table's state columns, whose classes are the actions.
  TrainReport report;
  Index steps = 0;
  /// What the policy is worth in the logged states, on average, by its own Q. This tends to
  /// flatter.
  double value = missing;
  std::vector<std::string> notes;
};

/// Fitted Q iteration on a table with a row for each step. The state that followed is in columns
/// named next_A or A_next, or else in the next row of the same episode.
LoggedPolicy policy_from_log(const Table& table, const PolicyLogOptions& options = {},
                             const EpochCallback& callback = {});

}  // namespace widrow
