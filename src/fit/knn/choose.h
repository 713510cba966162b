#pragma once

#include "fit/knn/model.h"

namespace widrow::knn {

struct Choice {
  Part part;
  TrainReport report;
  ResultTable tried;  ///< It has no rows if there was nothing to choose.
};

/// Settles what `options` leaves open, with an epoch for each geometry that it tries. If it is
/// stopped before the first, the part has a plain recipe, and the report no epochs.
Choice choose(Examples examples, const Splitter& splitter, const Problem& problem, double work,
              const KnnOptions& options, const Job& job);

}  // namespace widrow::knn
