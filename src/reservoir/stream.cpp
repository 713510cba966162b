#include "reservoir/stream.h"

#include <algorithm>
#include <cmath>

#include "widrow/core/random.h"
#include "widrow/core/threads.h"

namespace widrow {

TrainingStream::TrainingStream(const ReservoirModel& model, const ReadoutOptions& options)
    : model_(model), options_(options) {
  if (options.noise == 0) return;
  Random random(options.seed);
  noise_.resize(4096 + 16 * (model.reservoir->units() + model.wiring.outputs));
  for (double& value : noise_) value = random.uniform(-options.noise, options.noise);
}

const double* TrainingStream::noise_at(Index part, Index row) const {
  if (noise_.size() == 0) return nullptr;
  const Index starts = noise_.size() - model_.reservoir->links().length() - model_.wiring.outputs;
  return noise_.data() + Random(options_.seed + part).branch(row) % starts;
}

TrainingStream::Place TrainingStream::start_of(const RecordingPart& part) const {
  const auto faded = static_cast<Index>(fading_times * model_.reservoir->time_constant());
  const Index washout = options_.washout.value_or(std::min(faded, (part.end - part.first) / 10));
  return {part.first, part.first + washout, true, model_.initial_state()};
}

void TrainingStream::feed(std::span<const RecordingPart> parts, Index RecordingPart::* limit,
                          ReadoutSums& sums, const RowCounter& count) {
  if (model_.wiring.pooled) return feed_pooled(parts, sums, count);
  for (const RecordingPart& part : parts.subspan(places_.size())) places_.push_back(start_of(part));
  Cursor cursor(model_);
  Index number = 0;
  sums.gather([&] {
    Index room = ReadoutSums::block_rows;
    for (; number < std::ssize(parts); ++number) {
      const Dataset& data = *parts[number].data;
      Place& place = places_[number];
      cursor.set_state(place.state);
      for (; place.row < parts[number].*limit && room > 0; ++place.row, --room) {
        cursor.advance(data.inputs.data() + place.row * data.inputs.cols(),
                       noise_at(number, place.row));
        if (place.row >= place.first_counted && place.was_forced)
          sums.add(cursor.row(), data, place.row);
        place.was_forced = cursor.force(data, place.row);
      }
      place.state = cursor.state();
      if (room == 0) break;
    }
    if (count) count(ReadoutSums::block_rows - room);
    return number < std::ssize(parts);
  });
}

void TrainingStream::feed_pooled(std::span<const RecordingPart> parts, ReadoutSums& sums,
                                 const RowCounter& count) {
  sums.gather([&] {
    const auto block =
        parts.subspan(pooled_, std::min(ReadoutSums::block_rows, std::ssize(parts) - pooled_));
    const Matrix rows = pooled_rows(block, count);
    for (Index i = 0; i < rows.rows(); ++i, ++pooled_)
      sums.add(rows.row(i).data(), *block[i].data, block[i].end - 1);
    return pooled_ < std::ssize(parts);
  });
}

Matrix TrainingStream::pooled_rows(std::span<const RecordingPart> parts,
                                   const RowCounter& count) const {
  Matrix rows(parts.size(), model_.wiring.width(*model_.reservoir));
  parallel_for(std::ssize(parts), [&](Index number) {
    const RecordingPart& part = parts[number];
    Cursor cursor(model_);
    for (Index first = part.first; first < part.end; first += ReadoutSums::block_rows) {
      const Index end = std::min(part.end, first + ReadoutSums::block_rows);
      for (Index row = first; row < end; ++row)
        cursor.advance(part.data->inputs.row(row).data(), noise_at(pooled_ + number, row));
      if (count) count(end - first);
    }
    std::copy_n(cursor.row(), rows.cols(), rows.row(number).data());
  });
  return rows;
}

std::vector<ValidationRun> TrainingStream::validation_runs(
    std::span<const RecordingPart> parts) const {
  Index rows = 0;
  for (const RecordingPart& part : parts) rows += part.end - part.split;
  constexpr Index most_rows = most_validation_rows;
  constexpr Index most_runs = 200;
  const bool is_free = model_.wiring.feedback;
  const Index length = is_free ? std::max<Index>(options_.horizon, 1) : most_rows;
  // Free runs overlap if there are few rows, and are spread out if there are many.
  const Index affordable = std::clamp<Index>(most_rows / length, 1, most_runs);
  const Index stride = is_free ? std::max(divide_up(length, 4), rows / affordable) : length;

  std::vector<ValidationRun> runs;
  Index room = std::max(most_rows, length);
  Cursor cursor(model_);
  for (Index number = 0; number < std::ssize(parts); ++number) {
    const RecordingPart& part = parts[number];
    Index row = part.split;
    cursor.set_state(places_[number].state);
    // A model that will be given so few rows to find its state is validated with as few.
    if (options_.washout && part.split - part.first > *options_.washout) {
      row -= *options_.washout;
      cursor.set_state(model_.initial_state());
    }
    Index first = std::max(part.split, places_[number].first_counted);
    while (first < part.end && room > 0) {
      // Rows with nothing to score, as between a soft sensor's samples, are not worth the room.
      if (part.data->targets.row(first).array().isNaN().all()) {
        ++first;
        continue;
      }
      for (; row < first; ++row) {
        cursor.advance(part.data->inputs.data() + row * part.data->inputs.cols());
        cursor.force(*part.data, row);
      }
      const Index end = std::min({first + length, first + room, part.end});
      runs.push_back({number, first, end, cursor.state()});
      room -= end - first;
      first = end == part.end ? end : first + stride;
    }
  }
  return runs;
}

}  // namespace widrow
