// The workflow for kinds that take no target (Learns::structure). Such a kind derives its fitter
// from StructureFitter and its model from StructureModel. The result is an ordinary Predictor.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "widrow/core/program.h"
#include "widrow/fit/assessment.h"
#include "widrow/fit/iterate.h"

namespace widrow {

/// How numbers become features. Categories become indicators, centred only if numbers are.
enum class Scaling {
  standard,  ///< Each column to mean 0 and deviation 1.
  common,    ///< Each to mean 0, all by one factor, so that distances keep their proportions.
  range,     ///< Each column from 0 to 1.
  unit,      ///< As `range`, but a column that lies within 0 and 1 is left as it is.
  none,
};
constexpr auto names(Scaling /*tag*/) {
  return std::array{"standard", "common", "range", "unit", "none"};
}

/// Rows as a model sees them.
struct EncodedRows {
  Encoding encoding;  ///< It has no targets until there is a model.
  /// Finite. A missing number is its column's average, or NaN if StructureFitter::sees_gaps().
  Matrix inputs;
  Vector weights;  ///< Empty, or one above zero for each row, with mean 1.
  /// Columns that name or classify these rows. They are for reports, never for learning.
  std::vector<Column> labels;

  Index rows() const { return inputs.rows(); }
  /// The weighted mean of a number for each row, leaving out NaN.
  double mean_of(const Eigen::Ref<const Vector, 0, Eigen::InnerStride<>>& values) const;
};

struct StructureProblem : EncodedRows {
  Effort effort = Effort::normal;
  std::shared_ptr<const Model> warm_start;  ///< Null, or a model of this kind to go on from.
};

/// One of a model's outputs, as `predict` and the exports name it. Users get center + scale * y,
/// or e to that power with `log`. One named "cluster" must count from 0; the workflow then
/// tabulates and draws the clusters, and compares them with the labels.
struct OutputColumn {
  std::string name;
  double center = 0;
  double scale = 1;
  bool log = false;

  /// An output in the units of a feature, such as its reconstruction.
  static OutputColumn like(std::string name, const Encoding& encoding, Index feature);
};

/// A figure of merit.
struct Measure {
  std::string key;    ///< In JSON: "quantization_error".
  std::string title;  ///< For people: "Quantisation error".
  double value = missing;
};

/// In its functions, `outputs` is predict(rows.inputs).
class StructureModel : public Model, public Programmable, public SelfAssessing {
 public:
  /// One for each output.
  virtual std::vector<OutputColumn> columns(const Encoding& encoding) const = 0;
  /// How well it suits the rows. Every fit calls this on all rows, so it should be quick.
  virtual std::vector<Measure> measures(const EncodedRows& rows, MatrixView outputs) const = 0;
  /// What a report shows of it on these rows, besides the measures, the clusters and figures().
  virtual std::vector<ReportSection> sections(const EncodedRows& /*rows*/,
                                              MatrixView /*outputs*/) const {
    return {};
  }

  void assess(const Predictor& predictor, const Table& table, Assessment& assessment) const final;
};

class StructureFitter : public Fitter {
 public:
  /// If not set, `common` where the columns seem to share a unit and `standard` otherwise. A kind
  /// may set another default in its constructor.
  std::optional<Scaling> scaling;
  std::vector<std::string> labels;

  /// Declares the two fields above. An override declares its own options, and then calls this.
  void declare(OptionList& list) override;
  FitResult run(const Table& table, const FitOptions& options, const FitSetup& setup) const final;

  /// What stands for `scaling` if that is not set, where this depends on the kind's options.
  virtual std::optional<Scaling> usual_scaling() const { return {}; }
  /// Whether the model is given NaN for a missing number, in training and afterwards.
  virtual bool sees_gaps() const { return false; }
  /// The model must be a StructureModel, or null if it was stopped before it had one. Train through
  /// Job::minimize or iterate(), which give progress, stopping and checkpoints. The result's
  /// `details` and `tables` go into the fit's report.
  virtual Learnt learn(const StructureProblem& problem, const Job& job) const = 0;
};

/// As fit(), and sets `outputs` to the predictor's for every row of the table.
FitResult fit_structure(const Table& table, const StructureFitter& fitter,
                        const FitOptions& options, const FitSetup& setup, Matrix& outputs);

/// The measures of a predictor without targets, on raw inputs. `weights` may be empty.
std::vector<Measure> measure(const Predictor& predictor, MatrixView raw,
                             const Vector& weights = {});

/// A column of values for each heading, under the measures' titles.
ResultTable measure_table(const std::vector<std::string>& headings,
                          const std::vector<std::vector<Measure>>& columns);

}  // namespace widrow
