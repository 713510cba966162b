#include "network/recurrent/track.h"

#include <bit>
#include <utility>

namespace widrow::recurrent {

Shares::Shares(std::vector<const Track*> tracks, Index least_tracks, Index sums) {
  std::erase_if(tracks, [](const Track* track) { return track->steps == 0; });
  const auto rank = [](const Track* track) { return std::pair(-track->steps, track); };
  if (!std::ranges::is_sorted(tracks, {}, rank)) std::ranges::sort(tracks, {}, rank);
  for (const Track* track : tracks) steps_ += track->steps;

  constexpr Index most_shares = 64;
  constexpr Index cached_sums = Index{1} << 21;
  const Index size = std::ssize(tracks);
  const Index cheap =
      std::min({most_shares, steps_ / 1024, size / least_tracks, cached_sums / sums});
  const bool splits = size > 1 && steps_ >= 128 && sums <= 8 * cached_sums;
  shares_.resize(std::bit_floor<std::size_t>(std::max<Index>(cheap, splits ? 2 : 1)));
  // There and back, so that no share always takes the longest of a round.
  for (Index n = 0; n < size; ++n) {
    const Index turn = n % (2 * count());
    shares_[std::min(turn, 2 * count() - 1 - turn)].push_back(tracks[n]);
  }
}

}  // namespace widrow::recurrent
