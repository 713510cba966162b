#include "fit/maps/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace widrow::maps {

std::string counted(Index count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Figure points_listing(std::string title, std::vector<Listing::Field> leading, const Matrix& points,
                      const std::vector<std::string>& names) {
  Listing listing{std::move(leading)};
  for (Index j = 0; j < points.cols(); ++j)
    listing.fields.push_back({names.at(j), {points.col(j).begin(), points.col(j).end()}});
  return {std::move(title), "As the model sees them, after scaling.", std::move(listing)};
}

Figure relevance_figure(const Vector& relevances, const std::vector<std::string>& names) {
  constexpr Index most_bars = 20;
  Rows order = all_rows(relevances.size());
  std::ranges::stable_sort(order, std::greater(), [&](Index j) { return relevances[j]; });
  order.resize(std::min(relevances.size(), most_bars));
  Plot plot{.x = {"relevance", Axis::Scale::percent}, .series = {{.mark = Series::Mark::bars}}};
  for (const Index j : order) {
    plot.series[0].x.push_back(relevances[j] / relevances.sum());
    plot.series[0].y.push_back(plot.y.categories.size());
    plot.y.categories.push_back(names.at(j));
  }
  return {"How much each input counts", "Its share in a squared distance, after scaling.",
          std::move(plot)};
}

}  // namespace widrow::maps
