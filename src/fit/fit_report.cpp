#include <nlohmann/json.hpp>

#include "widrow/fit/fit.h"

namespace widrow {

Json FitReport::to_json() const {
  Json tree{{"model", model},
            {"summary", summary},
            {"task", name_of(task)},
            {"rows", rows},
            {"notes", notes},
            {"scoring", name_of(scoring)},
            {"method", method},
            {"speaks_for", speaks_for},
            {"targets", Json::array()},
            {"trainer", trainer},
            {"stop_reason", name_of(training.stop_reason)},
            {"stop_message", training.message},
            {"epochs", training.epochs},
            {"precision", name_of(training.precision)},
            {"device", "cpu"},
            {"ranks", 1},
            {"interrupted", interrupted}};
  for (const TargetReport& target : targets) {
    Json entry = target.model.to_json();
    if (!std::isnan(target.spread)) entry["spread"] = target.spread;
    if (target.linear.rows > 0) entry["linear"] = target.linear.to_json();
    entry["mean"] = target.mean.to_json();
    tree["targets"].push_back(entry);
  }
  if (details) tree.update(*details);
  return tree;
}

}  // namespace widrow
