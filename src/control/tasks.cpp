// The built-in tasks.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "widrow/control/mdp.h"
#include "widrow/core/error.h"
#include "widrow/core/names.h"
#include "widrow/core/random.h"

namespace widrow {
namespace {

constexpr double gravity = 9.8;
constexpr double degree = std::numbers::pi / 180;
constexpr double track_end = 2.4;

Space symmetric(const Vector& half) { return {0, -half, half}; }

/// The state is the cart's place and speed, and the pole's angle and its rate. Steps are Euler's.
class CartPole final : public Environment {
 public:
  Rules rules() const override {
    return {symmetric(Eigen::Vector4d(track_end, 2, 12 * degree, 2)), {2}, 500, 475};
  }
  std::unique_ptr<Environment> copy() const override { return std::make_unique<CartPole>(); }

  Vector reset(std::uint64_t seed) override {
    Random random(seed);
    for (double& value : state_) value = random.uniform(-0.05, 0.05);
    return state_;
  }

  Feedback step(const Vector& action) override {
    constexpr double mass = 1.1;
    constexpr double pole_mass = 0.1;
    constexpr double half_length = 0.5;
    const double sine = std::sin(state_[2]);
    const double cosine = std::cos(state_[2]);
    const double push =
        ((action[0] == 1 ? 10 : -10) + pole_mass * half_length * state_[3] * state_[3] * sine) /
        mass;
    const double spin = (gravity * sine - cosine * push) /
                        (half_length * (4.0 / 3 - pole_mass * cosine * cosine / mass));
    state_ +=
        0.02 * Eigen::Vector4d(state_[1], push - pole_mass * half_length * spin * cosine / mass,
                               state_[3], spin);
    return {state_, 1, std::abs(state_[0]) > track_end || std::abs(state_[2]) > 12 * degree};
  }

 private:
  Vector state_ = Vector::Zero(4);
};

class MountainCar final : public Environment {
 public:
  Rules rules() const override {
    return {{0, Vector{{left_wall, -top_speed}}, Vector{{0.6, top_speed}}}, {3}, 200, -110};
  }
  std::unique_ptr<Environment> copy() const override { return std::make_unique<MountainCar>(); }

  Vector reset(std::uint64_t seed) override {
    place_ = Random(seed).uniform(-0.6, -0.4);
    speed_ = 0;
    return Vector{{place_, speed_}};
  }

  Feedback step(const Vector& action) override {
    speed_ = std::clamp(speed_ + 0.001 * (action[0] - 1) - 0.0025 * std::cos(3 * place_),
                        -top_speed, top_speed);
    place_ = std::clamp(place_ + speed_, left_wall, 0.6);
    if (place_ == left_wall) speed_ = std::max(0.0, speed_);
    return {Vector{{place_, speed_}}, -1, place_ >= 0.5 && speed_ >= 0};
  }

 private:
  static constexpr double left_wall = -1.2;
  static constexpr double top_speed = 0.07;
  double place_ = 0;
  double speed_ = 0;
};

/// The state is the cart's place and the poles' angles, and then their rates. An action lasts for
/// two Runge-Kutta steps of 0.01 s, and the long pole starts 4.5 degrees off.
class DoublePole final : public Environment {
 public:
  explicit DoublePole(bool shows_velocities) : seen_(shows_velocities ? 6 : 3) {}

  Rules rules() const override {
    const Physical usual{track_end, failure, failure, 2, 2, 2};
    const Space force{0, Vector::Constant(1, -10), Vector::Constant(1, 10)};
    return {symmetric(usual.head(seen_)), force, 100'000, 100'000, false};
  }
  std::unique_ptr<Environment> copy() const override { return std::make_unique<DoublePole>(*this); }

  Vector reset(std::uint64_t /*seed*/) override {
    state_ = {0, 4.5 * degree, 0, 0, 0, 0};
    return state_.head(seen_);
  }

  Feedback step(const Vector& action) override {
    constexpr double h = 0.01;
    const double force = std::clamp(action[0], -10.0, 10.0);
    for (int half = 0; half < 2; ++half) {
      const Physical k1 = rates(state_, force);
      const Physical k2 = rates(state_ + h / 2 * k1, force);
      const Physical k3 = rates(state_ + h / 2 * k2, force);
      state_ += h / 6 * (k1 + 2 * k2 + 2 * k3 + rates(state_ + h * k3, force));
    }
    const bool fell =
        std::abs(state_[0]) > track_end || state_.segment<2>(1).cwiseAbs().maxCoeff() > failure;
    return {state_.head(seen_), fell ? 0.0 : 1.0, fell};
  }

 private:
  using Physical = Eigen::Matrix<double, 6, 1>;
  static constexpr double failure = 36 * degree;

  static Physical rates(const Physical& state, double force) {
    constexpr std::array masses{0.1, 0.01};
    constexpr std::array half_lengths{0.5, 0.05};
    constexpr double hinge_friction = 2e-6;
    constexpr double track_friction = 5e-4;
    double mass = 1;
    force -= state[3] == 0 ? 0 : std::copysign(track_friction, state[3]);
    std::array<double, 2> cosines{};
    std::array<double, 2> pulls{};
    for (int i = 0; i < 2; ++i) {
      const double sine = std::sin(state[1 + i]);
      const double rate = state[4 + i];
      cosines[i] = std::cos(state[1 + i]);
      pulls[i] = hinge_friction * rate / (masses[i] * half_lengths[i]) - gravity * sine;
      force += masses[i] * (half_lengths[i] * rate * rate * sine + 0.75 * cosines[i] * pulls[i]);
      mass += masses[i] * (1 - 0.75 * cosines[i] * cosines[i]);
    }
    const double acceleration = force / mass;
    const auto spin = [&](int i) {
      return -0.75 * (acceleration * cosines[i] + pulls[i]) / half_lengths[i];
    };
    return {state[3], state[4], state[5], acceleration, spin(0), spin(1)};
  }

  Index seen_;
  Physical state_ = Physical::Zero();
};

}  // namespace

Mdp grid_world(const std::vector<std::string>& map, double slip, double step_reward) {
  const Index width = map.empty() ? 0 : std::ssize(map[0]);
  std::string cells;
  for (const std::string& row : map) {
    if (std::ssize(row) != width || row.find_first_not_of("SGX#.") != std::string::npos)
      throw InvalidArgument(
          fmt::format("the row '{}' must be {} of the letters S, G, X, # and .", row, width));
    cells += row;
  }
  const auto starts = static_cast<double>(std::ranges::count(cells, 'S'));
  if (starts == 0) throw InvalidArgument("the map needs a start, S");
  Mdp mdp{.states = std::ssize(cells), .actions = 4, .start = Vector::Zero(std::ssize(cells))};
  const auto moved = [&](Index cell, Index way) {
    const Index row = cell / width + std::array{-1, 0, 1, 0}.at(way % 4);
    const Index column = cell % width + std::array{0, 1, 0, -1}.at(way % 4);
    const bool is_inside = row >= 0 && row < std::ssize(map) && column >= 0 && column < width;
    return is_inside && map[row][column] != '#' ? row * width + column : cell;
  };
  for (Index cell = 0; cell < mdp.states; ++cell) {
    if (cells[cell] == 'S') mdp.start[cell] = 1 / starts;
    for (Index action = 0; action < 4 && (cells[cell] == 'S' || cells[cell] == '.'); ++action) {
      for (const Index turn : {0, 1, 3}) {
        const Index next = moved(cell, action + turn);
        const double prize = cells[next] == 'G' ? 1 : cells[next] == 'X' ? -1 : 0;
        mdp.outcomes.push_back({cell, action, next, turn == 0 ? 1 - slip : slip / 2,
                                prize != 0 ? prize : step_reward, prize != 0});
      }
    }
  }
  mdp.check();
  return mdp;
}

std::unique_ptr<Environment> make_environment(std::string_view name) {
  const std::vector<std::string> known{"grid_world", "cart_pole", "mountain_car", "double_pole",
                                       "double_pole_no_velocities"};
  const std::size_t task = find_name("environment", name, known);
  if (task == 0) return make_environment(grid_world());
  if (task == 1) return std::make_unique<CartPole>();
  if (task == 2) return std::make_unique<MountainCar>();
  return std::make_unique<DoublePole>(task == 3);
}

}  // namespace widrow
