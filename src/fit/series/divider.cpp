#include "fit/series/divider.h"

#include <algorithm>
#include <cmath>

namespace widrow {

Divider::Divider(std::span<const SeriesTrack> tracks, const Matrix& targets,
                 const SeriesFrame& frame, const FitOptions& options, Rows groups, Rows strata)
    : tracks_(tracks), targets_(targets), lengths_(tracks.back().sequence + 1) {
  for (const SeriesTrack& track : tracks) {
    offsets_.push_back(lengths_[track.sequence]);
    lengths_[track.sequence] += track.size();
  }
  constexpr Index enough_sequences = 5;
  const bool at_random = options.split == SplitRule::random;
  const bool dated = frame.clock.is_date();
  if (at_random && lengths_.size() < 2)
    throw InvalidArgument(
        "the rows of one recording cannot be split at random, as each gives its neighbours away; "
        "leave --split out");
  if (groups.empty() && !frame.form.per_sequence && !at_random &&
      (dated || std::ssize(lengths_) < enough_sequences)) {
    rule_ = dated ? Rule::by_date : Rule::by_position;
    return;
  }
  rule_ = Rule::whole;
  for (std::size_t k = groups.size(); k < tracks.size(); ++k) groups.push_back(tracks[k].sequence);
  // Labelled sequences often come class by class, so their order stands for time only if asked.
  const bool by_time = options.split ? !at_random : dated || !frame.form.per_sequence;
  if (by_time && dated) {
    Rows order = all_rows(std::ssize(tracks));
    std::ranges::stable_sort(order, {}, [&](Index track) { return key(track, 0); });
    Rows began(std::ranges::max(groups) + 1, std::ssize(order));
    for (Index rank = 0; const Index track : order)
      began[groups[track]] = std::min(began[groups[track]], rank++);
    for (Index& group : groups) group = began[group];
  }
  splitter_ = Splitter(std::move(groups), std::move(strata), by_time);
}

double Divider::key(Index track, Index row) const {
  if (rule_ == Rule::by_position)
    return 1.0 * (offsets_[track] + row) / lengths_[tracks_[track].sequence];
  const double time = tracks_[track].times[row];
  return std::isnan(time) ? -infinity : time;
}

Rows Divider::cut_whole(Rows ends, double fraction, std::uint64_t seed) const {
  Rows present = all_rows(std::ssize(ends));
  std::erase_if(present, [&](Index track) { return ends[track] == 0; });
  if (const Splitter own = splitter_.subset(present); own.unit_count() > 1)
    for (const Index place : own.hold_out(fraction, seed).held_out) ends[present[place]] = 0;
  return ends;
}

Rows Divider::cut(const Rows& ends, double fraction, std::uint64_t seed) const {
  if (fraction <= 0) return ends;
  if (rule_ == Rule::whole) return cut_whole(ends, fraction, seed);
  std::vector<double> keys;
  const Index stride = 1 + (!targets_.array().isNaN()).rowwise().any().count() / 5000;
  for (Index track = 0, known = 0; track < std::ssize(ends); ++track)
    for (Index i = 0; i < ends[track]; ++i)
      if (const Index row = tracks_[track].rows[i];
          row >= 0 && !targets_.row(row).array().isNaN().all() && known++ % stride == 0)
        keys.push_back(key(track, i));
  const auto threshold = keys.begin() + static_cast<Index>((1 - fraction) * keys.size());
  if (threshold == keys.end()) return ends;
  std::ranges::nth_element(keys, threshold);
  Rows cuts(ends.size());
  for (Index track = 0; track < std::ssize(ends); ++track)
    for (Index beyond = ends[track]; cuts[track] < beyond;) {
      const Index middle = std::midpoint(cuts[track], beyond);
      if (key(track, middle) < *threshold)
        cuts[track] = middle + 1;
      else
        beyond = middle;
    }
  return cuts;
}

}  // namespace widrow
