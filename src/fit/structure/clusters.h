// What a model's clusters hold, for people.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "widrow/fit/structure.h"

namespace widrow::structure {

/// A label that sorts rows into a few classes, rather than naming each.
struct Classes {
  std::vector<std::string> names;
  Rows of_row;  ///< -1 where it is missing.

  static std::optional<Classes> of(const Column& label);
};

/// Which rows fell in each cluster or unit. A row whose number is NaN is in none.
class Groups {
 public:
  explicit Groups(const Eigen::Ref<const Vector, 0, Eigen::InnerStride<>>& numbers,
                  Index count = 0);

  Index count() const { return std::ssize(sizes); }
  /// The rows of each class, in a column, that each group has.
  Matrix cross(const Classes& classes) const;
  /// For each group, what the label calls its rows: their commonest class, or their first `most`
  /// names.
  std::vector<std::string> captions(const Column& label, Index most) const;

  Rows of_row;  ///< -1 for none.
  Rows sizes;
};

/// The rows' clusters, if the model has such an output.
std::optional<Groups> clusters_of(const Encoding& encoding, MatrixView outputs);

/// Hubert and Arabie's adjusted Rand index of a table of counts: 1 if two groupings are the same,
/// and 0 if they agree as by chance.
double adjusted_rand_index(const Matrix& counts);

/// Each cluster's size, averages and commonest class. Adds "cluster_sizes" and "agreement" to
/// `details`.
ResultTable cluster_table(const EncodedRows& rows, const Groups& clusters, Json& details);
ReportSection cluster_section(const EncodedRows& rows, const Groups& clusters);

}  // namespace widrow::structure
