// What the search needs to know of a kind of reservoir.
#pragma once

#include <functional>
#include <map>

#include "widrow/fit/reservoir.h"

namespace widrow {

/// A value for each knob, by its option's name.
using KnobValues = std::map<std::string, double>;

/// A setting that the search may turn.
struct Knob {
  std::string name;
  std::optional<double> given;
  /// Values to try, of which the first is the start.
  std::vector<double> ladder;
  /// The factor by which the best is then varied, within `range`; 1 if it is a choice of names.
  double step = 1;
  Range range;
  /// Whether a tiny reservoir's best value may be far from a larger one's.
  bool depends_on_size = false;
};

/// What the reservoir is asked to do.
struct ReservoirTask {
  bool has_inputs = true;
  bool feedback = false;
  bool pooled = false;
};

struct ReservoirDesign {
  ReservoirOptions options;
  /// The kind's own knobs that matter to a task, the most important first.
  std::function<std::vector<Knob>(const ReservoirTask&)> knobs;
  Links (*draw_links)(Index units, std::optional<double> connectivity, std::uint64_t seed);
  std::function<std::shared_ptr<const Reservoir>(const Links&, const KnobValues&, Index inputs,
                                                 Index fed_back, std::uint64_t seed)>
      build;
};

ReservoirDesign design_of(const EsnOptions& options);
ReservoirDesign design_of(const LsmOptions& options);

}  // namespace widrow
