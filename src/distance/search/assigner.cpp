#include "distance/search/assigner.h"

#include <array>
#include <utility>

namespace widrow::search {

Assigner::Assigner(MatrixView x)
    : x_(x), coder_(Norm::squares, spaced_rows(x, 100)), coded_(coder_, x) {}

Assigner::Centres Assigner::prepare(const Matrix& centres) const {
  CodedRows coded(coder_, centres);
  Panels panels(coded, centres.cols());
  return {centres, std::move(panels), std::move(coded.own)};
}

void Assigner::assign(const Centres& centres, std::span<const Index> rows,
                      Assignment* results) const {
  constexpr std::size_t batch = 16;
  const Index width = round_up(centres.values.rows(), code_panel);
  kernels::Buffer<Score> buffer;
  const Block<Score> scores = buffer.block(batch + 1, kernels::row_stride(width));
  std::array<const Code*, batch> codes{};
  std::array<Score, batch> least{};
  std::array<kernels::Winner, batch> winners{};
  for (std::size_t first = 0; first < rows.size(); first += batch) {
    const std::size_t count = std::min(batch, rows.size() - first);
    for (std::size_t i = 0; i < count; ++i) codes[i] = coded_.codes[rows[first + i]];
    kernels::score_panels(Norm::squares, std::span(codes).first(count),
                          centres.panels.part(0, width), scores, least.data());
    kernels::find_winners(scores, width, std::span(least).first(count), winners.data());
    for (std::size_t i = 0; i < count; ++i) {
      const Score own = coded_.own[rows[first + i]];
      const auto [place, second] = winners[i];
      const double gap = coder_.least_gap(least[i] + own, static_cast<double>(second) + own);
      const bool is_sure = place >= 0 && gap > 0 && !coder_.may_be_clipped(own) &&
                           !coder_.may_be_clipped(centres.own[place]);
      *results++ = is_sure ? Assignment{place, gap}
                           : measure(centres, rows[first + i],
                                     {std::span(scores[i], width), least[i], own}, scores[batch]);
    }
  }
}

Assigner::Assignment Assigner::measure(const Centres& centres, Index row, const Scored& scored,
                                       std::int32_t* places) const {
  std::array<Found, 2> found;
  find_nearest(coder_, scored, x_.row(row).data(), centres.values, found, places);
  return {found[0].index,
          std::sqrt(found[1].distance) * (1 - 1e-10) - std::sqrt(found[0].distance)};
}

}  // namespace widrow::search
