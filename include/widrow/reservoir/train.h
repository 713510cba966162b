#pragma once

#include <functional>
#include <span>

#include "widrow/reservoir/model.h"

namespace widrow {

struct ReadoutOptions {
  /// The readout minimises the sum of squared errors plus this times that of its weights. If it is
  /// not set, it is chosen by validation.
  std::optional<double> penalty;
  /// While training, noise of up to this size is added to the net inputs and to what is fed back.
  double noise = 0;
  /// Rows at the start of a recording that only set the state. By default they last until the start
  /// has faded, but for no more than a tenth of the recording.
  std::optional<Index> washout;
  Index horizon = 50;  ///< With feedback, how many rows each free run of the validation lasts.
  std::uint64_t seed = 0;
};

/// More than these would not change the choice of a penalty.
inline constexpr Index most_validation_rows = 4000;

/// Rows [first, end) of a recording, of which those from `split` on are for validation.
struct RecordingPart {
  const Dataset* data = nullptr;
  Index first = 0;
  Index split = 0;
  Index end = 0;
};

/// The mean squared error on validation rows. It is NaN where that was not measured.
struct PenaltyCurve {
  std::vector<double> penalties;
  std::vector<double> errors;
  double least_error = missing;
};

/// Is told of each so many rows that have passed through the reservoir, on any thread. It may
/// throw, to stop.
using RowCounter = std::function<void(Index rows)>;

/// Throws InvalidArgument if a readout's sums would not fit in memory. Outputs that are missing in
/// different rows need sums of their own.
void check_readout_memory(Index features, Index gap_patterns = 1);

/// Fits a readout by ridge regression as the rows stream through a reservoir. It keeps only their
/// sums of products, so its memory does not depend on their number.
class ReadoutTrainer {
 public:
  /// Throws InvalidArgument if the wiring does not suit the reservoir, or the sums would not fit in
  /// memory.
  ReadoutTrainer(std::shared_ptr<const Reservoir> reservoir, Wiring wiring,
                 const ReadoutOptions& options = {});
  ~ReadoutTrainer();

  /// Learns from the rows before each split, and chooses the penalty on those after it. A pooled
  /// readout instead leaves out each recording in turn. Call it once, and first.
  const PenaltyCurve& validate(std::span<const RecordingPart> parts, const RowCounter& count = {});
  /// Also learns from all rows that it has not yet learnt from. The parts must begin as those of
  /// the last call did; they may be longer, and more may follow. Throws InvalidArgument if there is
  /// no row to learn from.
  void complete(std::span<const RecordingPart> parts, const RowCounter& count = {});

  const ReservoirModel& model() const;
  double penalty() const;
  /// Goes on from the end of the last part that complete() was given. A pooled readout has none.
  std::optional<OnlineReadout> online() const;

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

}  // namespace widrow
