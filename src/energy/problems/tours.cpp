// Annealing on the tour itself. A move joins a city to one of its nearest, either by reversing the
// stretch between them (Croes 1958) or by carrying a short stretch there (Or 1976).
#include <span>
#include <utility>

#include "energy/problems/roads.h"
#include "energy/problems/runs.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

/// A cycle in an array. Reversing a stretch or all the rest is the same, so it takes the shorter.
class Cycle {
 public:
  explicit Cycle(const Rows& order)
      : size_(std::ssize(order)), order_(order.begin(), order.end()), place_(size_) {
    for (Index k = 0; k < size_; ++k) place_[order_[k]] = static_cast<std::int32_t>(k);
  }

  Rows order() const { return {order_.begin(), order_.end()}; }
  /// The city `steps` places on, in either direction.
  Index after(Index city, Index steps) const { return order_[wrapped(place_[city] + steps)]; }
  /// How many places on from `from` the city `to` is, going in `direction`.
  Index gap(Index from, Index to, Index direction) const {
    return wrapped(direction * (place_[to] - place_[from]));
  }

  /// Where b follows a, and some d follows c in the same direction, joins a to c and b to d.
  /// Returns how many cities it moved.
  Index exchange(Index a, Index b, Index c) {
    const bool forward = after(a, 1) == b;
    Index first = place_[forward ? b : c];
    Index last = place_[forward ? c : b];
    Index count = wrapped(last - first) + 1;
    if (2 * count > size_) {
      std::tie(first, last) = std::pair(wrapped(last + 1), wrapped(first - 1));
      count = size_ - count;
    }
    for (Index k = 0; k < count / 2; ++k) {
      std::swap(order_[first], order_[last]);
      place_[order_[first]] = static_cast<std::int32_t>(first);
      place_[order_[last]] = static_cast<std::int32_t>(last);
      if (++first == size_) first = 0;
      if (--last < 0) last = size_ - 1;
    }
    return count;
  }

 private:
  Index wrapped(Index place) const {
    return place + (place < 0 ? size_ : place >= size_ ? -size_ : 0);
  }

  Index size_;
  std::vector<std::int32_t> order_;
  std::vector<std::int32_t> place_;
};

class TourSearch {
 public:
  explicit TourSearch(const Roads& roads)
      : roads_(roads),
        width_(std::min<Index>(8, roads.size() - 1)),
        near_(roads.neighbors(width_)),
        start_(nearest_first()) {
    // Long roads between clusters set the start, and the short ones within them the end.
    const double mean = std::abs(roads.length(start_)) / roads.size();
    std::vector<double> short_roads;
    for (Index city = 0; city < roads.size(); ++city)
      if (const double road = roads(city, near_[city * width_ + 1]); road > 0)
        short_roads.push_back(road);
    std::ranges::sort(short_roads);
    hot_ = mean * (roads.size() < 1000 ? 0.35 : 0.25);
    cold_ =
        0.03 * (short_roads.empty() ? mean : std::min(mean, short_roads[short_roads.size() / 4]));
  }

  Solution run(double work, Random& random, const StageDone& stage_done) const {
    Cycle cycle(start_);
    Solution best = roads_.solution(start_);
    std::vector<double> trace;
    for (int stage = 1; stage <= cooling_stages; ++stage) {
      const double temperature = stage == cooling_stages || hot_ == 0
                                     ? 0
                                     : hot_ * std::pow(cold_ / hot_, 1.0 * stage / cooling_stages);
      // A try takes about as long as moving this many cities.
      constexpr Index cost_of_try = 24;
      for (Index spent = 0; spent < cost_of_try * work / cooling_stages;)
        spent += cost_of_try + try_move(cycle, temperature, random.bits());
      Solution now = roads_.solution(cycle.order());
      trace.push_back(now.value);
      if (now.value < best.value) best = std::move(now);
      if (!stage_done()) break;
    }
    best.trace = std::move(trace);
    return best;
  }

 private:
  Rows nearest_first() const {
    Rows order{0};
    Rows left = all_rows(roads_.size());
    std::vector<bool> visited(roads_.size());
    visited[0] = true;
    while (std::ssize(order) < roads_.size()) {
      const auto near = std::span(near_).subspan(order.back() * width_, width_);
      const auto open = std::ranges::find_if(near, [&](Index city) { return !visited[city]; });
      if (open == near.end()) std::erase_if(left, [&](Index city) { return visited[city]; });
      order.push_back(open != near.end() ? *open
                                         : *std::ranges::min_element(left, {}, [&](Index city) {
                                             return roads_(order.back(), city);
                                           }));
      visited[order.back()] = true;
    }
    return order;
  }

  /// Takes all its choices from `bits`. Returns how many cities it moved.
  Index try_move(Cycle& cycle, double temperature, std::uint64_t bits) const {
    const auto take = [&](int count) {
      return static_cast<Index>(std::exchange(bits, bits >> count) & ((1ULL << count) - 1));
    };
    const Index size = roads_.size();
    const Index a = take(24) * size >> 24;
    const Index pick = take(16);
    // Now and then any city will do, or roads between clusters would never change.
    const Index c = take(5) == 0 ? (a + 1 + (pick * (size - 1) >> 16)) % size
                                 : near_[a * width_ + (pick * pick * width_ >> 32)];
    const Index direction = 2 * take(1) - 1;
    const double allowed = temperature * noise_[take(12)];
    const Index p = cycle.after(a, -direction);
    if (c == p) return 0;
    const double joined = roads_(a, c) - roads_(p, a);

    if (take(1) == 0) {
      const Index d = cycle.after(c, -direction);
      if (d == a || joined + roads_(p, d) - roads_(c, d) >= allowed) return 0;
      return cycle.exchange(a, p, c);
    }
    constexpr std::array<Index, 8> lengths{1, 1, 1, 2, 2, 3, 4, 7};
    const Index length = std::min(lengths[take(3)], size - 3);
    const bool lands_ahead = take(1) == 0;
    const Index u = lands_ahead ? c : cycle.after(c, -direction);
    const Index v = lands_ahead ? cycle.after(c, direction) : c;
    if (cycle.gap(a, u, direction) < length || v == a) return 0;
    const Index e = cycle.after(a, direction * (length - 1));
    const Index n = cycle.after(e, direction);
    if (joined + roads_(p, n) - roads_(e, n) + roads_(e, lands_ahead ? v : u) - roads_(u, v) >=
        allowed)
      return 0;
    // p a..e n..u v  becomes  p u..n e..a v,  then  p n..u e..a v,  then perhaps  p n..u a..e v.
    Index moved = cycle.exchange(p, a, u);
    moved += cycle.exchange(p, u, n);
    return lands_ahead ? moved + cycle.exchange(u, e, a) : moved;
  }

  const Roads& roads_;
  Index width_;
  std::vector<std::int32_t> near_;
  Rows start_;
  const std::vector<float>& noise_ = exponential_noise();
  double hot_;
  double cold_;
};

}  // namespace

Solution shortest_tour(const Cities& cities, const AnnealOptions& options) {
  check_options(options);
  const Roads roads(cities);
  const Index size = roads.size();
  if (size <= 3) return roads.solution(all_rows(size));
  if (options.boltzmann) return boltzmann_tour(roads, options);

  // Few cities gain most from many runs, and many from long ones.
  constexpr double most_work = 6e8;
  const double work = options.sweeps ? 1.0 * *options.sweeps * size
                                     : std::min(most_work, size * std::min(60000.0, 300.0 * size));
  std::optional<TourSearch> search;
  with_threads(options.threads, [&] { search.emplace(roads); });
  return best_of_runs(options.restarts.value_or(size <= 150   ? 12
                                                : size <= 500 ? 4
                                                              : 2),
                      1, options, [&](Random& random, const StageDone& done) {
                        return search->run(work, random, done);
                      });
}

}  // namespace widrow
