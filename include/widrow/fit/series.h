// Using a predictor of a dynamic kind. Each function throws InvalidArgument for any other.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "widrow/core/dataset.h"
#include "widrow/core/error.h"
#include "widrow/fit/dynamics.h"
#include "widrow/fit/scores.h"

namespace widrow {

/// A run whose outputs grew without bound.
class Diverged : public Error {
 public:
  using Error::Error;
};

/// How a dynamic predictor reads a table.
struct SeriesForm {
  std::string sequence;  ///< The column that told recordings apart in training, if any.
  std::string time;      ///< The column that gave their order, if any.
  bool per_sequence = false;
  bool feedback = true;  ///< Whether it is given measured targets.
  Index warmup = 0;      ///< The default.
  std::optional<Index> horizon;
  std::vector<Index> seasons;
};

bool is_dynamic(const Predictor& predictor);
const SeriesForm& series_form(const Predictor& predictor);
/// The kind's own model. Its inputs are the encoded ones, then moving averages and calendar waves.
const Dynamics& dynamics_of(const Predictor& predictor);
/// The raw rows of one recording, as that model sees them.
Dataset encode_recording(const Predictor& predictor, MatrixView inputs, MatrixView targets);
/// A copy with another such model, of the same inputs and outputs.
Predictor with_dynamics(const Predictor& predictor, std::shared_ptr<const Dynamics> dynamics);
/// A copy that tells recordings apart by this column.
Predictor with_sequence_column(const Predictor& predictor, const std::string& name);
/// Whether bounds can be asked of it. This takes any predictor.
bool has_intervals(const Predictor& predictor);

struct RunOptions {
  /// How many rows at the start of each recording give their measured targets to the model, and
  /// are not scored. By default, all before a long blank end; otherwise the model's own number.
  std::optional<Index> warmup;
  bool to_score = false;  ///< Whether a blank end leaves the default warm-up as it is.
  /// Gives it every measured target after the row's prediction, so that the run is not free.
  bool one_step = false;
  std::optional<double> interval;  ///< The level of the bounds, if there are to be any.
};

/// Matrices have a row for each row of the table, in the table's order.
struct SeriesRun {
  Matrix outputs;  ///< Decoded. With one target a sequence, all its rows hold the answer.
  Interval bounds;
  Rows scored;     ///< The rows after the warm-up, or the last of each sequence.
  Column outside;  ///< As in RawInputs.
  std::vector<std::string> notes;
  /// Empty, or a sentence that says where the run diverged. Its outputs are NaN from there.
  std::string divergence;

  /// As Predictor::prediction_columns.
  Table columns(const Encoding& encoding) const;
};

/// Runs the model over each of the table's recordings, in order of time.
SeriesRun simulate(const Predictor& predictor, const Table& table, const RunOptions& options = {});

/// On the scored rows of the table that it ran over. Throws Diverged if the run did.
std::vector<Score> score_run(const Predictor& predictor, const Table& table, const SeriesRun& run,
                             const Vector& weights = {});

struct ForecastOptions {
  std::optional<Index> steps;  ///< By default, as many as there are future inputs.
  /// The inputs of the steps to come. By default, the rows after the last measured target.
  const Table* future = nullptr;
  std::optional<double> interval;
};

/// A row for each step after the end of each recording: its sequence and time, if the table has
/// them, and the columns of Predictor::prediction_columns. Throws Diverged if the run does.
Table forecast(const Predictor& predictor, const Table& history, const ForecastOptions& options);

/// A model and its state, taken a row at a time. Values are raw, as for Predictor::predict.
class SeriesStepper {
 public:
  explicit SeriesStepper(Predictor predictor);

  /// The decoded outputs for the next rows. `measured` is empty, or has the rows' true targets with
  /// NaN where unknown; each is used only for later rows. If the run diverges this throws Diverged,
  /// and leaves the state as it was.
  Matrix run(MatrixView inputs, MatrixView measured = Matrix());
  /// Gives the true targets of the last row that was run, once they are known.
  void observe(const Vector& measured);

  const Vector& state() const { return state_; }
  /// Throws InvalidArgument unless it is finite and of the right size.
  void set_state(Vector state);
  void reset();

 private:
  Predictor predictor_;
  Vector state_;
  Vector earlier_state_;  ///< Before the last row.
  Matrix last_row_;       ///< Encoded. It has no row at the start.
};

/// The rows of several tables in one, with a text column `sequence` that tells them apart. If they
/// have that column already, each table's values stay apart from the others'.
Table join_recordings(const std::vector<Table>& tables, const std::string& sequence);

}  // namespace widrow
