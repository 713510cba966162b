#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "widrow/core/model.h"
#include "widrow/data/read.h"
#include "widrow/fit/encoding.h"
#include "widrow/fit/intervals.h"
#include "widrow/fit/support.h"

namespace widrow {

/// Bounds with a row for each row of inputs, and a column for each target.
struct Interval {
  Matrix lower;
  Matrix upper;
};

/// A table's inputs as a predictor takes them.
struct RawInputs {
  Matrix values;
  /// A text column named "outside_range": for each row, the inputs that the training rows give no
  /// support for, because of their size, an unseen category or a gap where there was none.
  Column outside;
  std::vector<std::string> notes;  ///< The same, summed up for each column.
};

/// Finds the inputs by name; other columns are ignored, and inputs without features may be absent.
RawInputs read_inputs(const Encoding& encoding, const Table& table);

/// A fitted model with all that it needs: column names, encoding, scaling and error bars. It is
/// immutable, so copies are cheap and threads may share one.
///
/// Functions that take a matrix want *raw* inputs, a column for each of encoding().inputs.
class Predictor {
 public:
  /// `error_bars` is empty, or has an entry for each target. `record` says how the model was
  /// fitted.
  Predictor(Encoding encoding, std::shared_ptr<const Model> model,
            std::vector<ErrorBars> error_bars = {}, std::shared_ptr<const Json> record = {},
            Support support = {});

  const Encoding& encoding() const { return *encoding_; }
  const Model& model() const { return *model_; }
  const std::shared_ptr<const Model>& shared_model() const { return model_; }
  const std::vector<ErrorBars>& error_bars() const { return *error_bars_; }
  const Support& support() const { return *support_; }
  /// The options and the report of the fit, as `fit --json` prints them; an empty object if none.
  const Json& record() const { return *record_; }

  /// A value for each target, or a probability for each class of each target. A dynamic model takes
  /// the rows as one recording, and runs freely from a cold start; series.h has its other uses.
  Matrix predict(MatrixView raw) const;
  /// Bounds that hold `level` of new rows' targets. Throws InvalidArgument without error bars.
  Interval interval(MatrixView raw, double level) const;
  /// d predict's column o / d raw input j for each row, in column o * inputs + j. It is NaN where
  /// the input is a category or missing. Throws InvalidArgument unless the model is Differentiable.
  Matrix input_derivatives(MatrixView raw) const;

  /// `options`, set to keep this predictor's text columns text.
  ReadOptions read_options(ReadOptions options = {}) const;
  /// The columns to add to a table: for each target A, A_predicted; A_lower and A_upper if a level
  /// is given; for a classifier, A_probability_C for each class C.
  Table prediction_columns(MatrixView raw, std::optional<double> level = {}) const;

  /// The .widrow file. Loading throws InvalidArgument for one that is damaged or too new. It
  /// also reads the .net files of FANN 2.
  void save(const std::filesystem::path& path) const;
  static Predictor load(const std::filesystem::path& path);
  std::string to_bytes() const;
  static Predictor from_bytes(std::string_view bytes, std::string_view source = "these bytes");

 private:
  /// Calls use(first row, features, outputs) for each block of rows, on all threads.
  template <class Use>
  void for_each_block(const MatrixView& raw, const Use& use) const;

  std::shared_ptr<const Encoding> encoding_;
  std::shared_ptr<const Model> model_;
  std::shared_ptr<const std::vector<ErrorBars>> error_bars_;
  std::shared_ptr<const Json> record_;
  std::shared_ptr<const Support> support_;
};

}  // namespace widrow
