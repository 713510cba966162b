#pragma once

#include <algorithm>
#include <vector>

#include "kernels/elementwise.h"
#include "network/recurrent/circuit.h"
#include "network/recurrent/track.h"

namespace widrow::recurrent {

/// Runs a group of tracks side by side, a *window* of steps at a time. It holds the window's
/// records and, before them, those that the delays reach.
template <class T>
class Tape {
 public:
  struct Lane {
    const Track* track;
    Index first = 0;  ///< The steps of the window.
    Index last = 0;
    Index zero = 0;  ///< The offset that step 0 would have.
  };

  explicit Tape(const Engine<T>& engine) : engine_(engine) {}

  /// About what a track takes with a window of `steps`.
  static double bytes(const Circuit& circuit, Index steps) {
    return (steps + 3.0 * circuit.history() + 8) * circuit.width() * sizeof(T);
  }

  /// With a window of 0, it takes one that stays in cache. Windows are counted back from a track's
  /// end, so its first may be short.
  void open(Group group, Index window = 0) {
    const Index history = engine_.history();
    chunk_ = std::max(history, divide_up(chunk_records, std::ssize(group)));
    window_ = window > 0 ? window : chunk_;
    lanes_.clear();
    Index records = 0;
    for (const Track* track : group) {
      lanes_.push_back({.track = track, .zero = (records + history) * width()});
      records += (history + std::min(window_, track->steps)) | 1;
    }
    values_.reserve(records * width());
    for (Index lane = 0; history > 0 && lane < size(); ++lane) load_start(lane);
  }

  void open(const Track& track, Index window = 0) {
    const Track* only = &track;
    open({&only, 1}, window);
  }

  /// Runs the next window. False, with nothing changed, once all tracks have ended.
  bool next() {
    if (std::ranges::all_of(lanes_, [](const Lane& l) { return l.last == l.track->steps; }))
      return false;
    longest_ = 0;
    for (Lane& lane : lanes_) {
      const Index left = lane.track->steps - lane.last;
      if (const Index shift = (lane.last - lane.first) * width(); left > 0 && shift > 0) {
        for (Index t = lane.last - engine_.history(); t < lane.last; ++t) {
          T* from = values_.data() + (lane.zero + t * width());
          std::copy_n(from, engine_.tapped(), from - shift);
        }
        lane.zero -= shift;
      }
      lane.first = lane.last;
      if (left > 0) lane.last += (left - 1) % window_ + 1;
      longest_ = std::max(longest_, lane.last - lane.first);
    }
    for (Index from = 0; from < longest_; from += chunk_) {
      list_records(from, chunk_, [&](Index lane, Index t) { load_inputs(lane, t); });
      kernels::run_forward(engine_.schedule, engine_.data(), values_.data(), batch_);
    }
    return true;
  }

  Index size() const { return std::ssize(lanes_); }
  const Lane& operator[](Index lane) const { return lanes_[lane]; }
  /// That of a step in the window, or within the delays' reach before it.
  T* record(Index lane, Index step) const {
    return values_.data() + (lanes_[lane].zero + step * width());
  }

  /// Writes the window's part of the lane's outputs, which have a row for each step.
  void copy_outputs(Index lane, double* outputs) const {
    outputs += lanes_[lane].first * engine_.output_count();
    for (Index t = lanes_[lane].first; t < lanes_[lane].last; ++t)
      for (const Circuit::Output& output : engine_.outputs)
        *outputs++ = record(lane, t)[output.value];
  }

  /// What is remembered after the window.
  State state(Index lane) const {
    State state;
    for (Index number = 0; const Line& line : engine_.memory.lines()) {
      Matrix& rows = (state.*line.list).emplace_back(line.depth, line.size);
      const Index slot = engine_.places[number++].delayed;
      for (Index i = 0; i < line.depth; ++i)
        std::copy_n(record(lane, lanes_[lane].last - line.depth + i) + slot, line.size,
                    &rows(i, 0));
    }
    return state;
  }

  /// Back-propagates within the window, and adds to `gradient`, laid out as Circuit::in_gradient
  /// says. seed(lane, step, slopes) adds a step's own slopes.
  template <class Seed>
  void backward(bool through_time, T* gradient, const Seed& seed) {
    const Index history = engine_.history();
    const Index chunk = std::min(chunk_, longest_);
    slope_stride_ = ((history + chunk) | 1) * width();
    T* slopes = slopes_.reserve(size() * slope_stride_);
    for (Index from = (longest_ - 1) / chunk * chunk; from >= 0; from -= chunk) {
      for (Index lane = 0; lane < size(); ++lane) {
        const Index left = lanes_[lane].last - lanes_[lane].first - from;
        T* own = slopes + lane * slope_stride_;
        // What the later chunk left before its first step belongs at the end of this one.
        for (Index j = 0; left > chunk && j < history; ++j)
          std::copy_n(own + j * width(), engine_.tapped(), own + (j + chunk) * width());
        for (Index j = 0; left > 0 && j < (left > chunk ? chunk : history + left); ++j)
          kernels::clear_lines(own + j * width(), engine_.tapped());
      }
      list_records(from, chunk, [&](Index lane, Index t) {
        const Index offset =
            lane * slope_stride_ + (history + t - lanes_[lane].first - from) * width();
        batch_.slopes.push_back(offset);
        seed(lane, t, slopes + offset);
      });
      kernels::run_backward(engine_.schedule, engine_.data(), values_.data(), slopes, batch_,
                            through_time);
      kernels::add_weight_gradient(engine_.schedule, engine_.data(), values_.data(), slopes, batch_,
                                   gradient);
    }
  }

  /// After backward(), the slopes by the record that lies `back` steps before the window.
  const T* slopes_before(Index lane, Index back) const {
    return slopes_.data() + lane * slope_stride_ + (engine_.history() - back) * width();
  }

 private:
  static constexpr Index chunk_records = 128;

  Index width() const { return engine_.width(); }

  /// Lists up to `steps` steps of each lane, from step `from` of the window, and visits each.
  template <class Visit>
  void list_records(Index from, Index steps, const Visit& visit) {
    batch_.values.clear();
    batch_.slopes.clear();
    batch_.ends.clear();
    for (Index step = from; step < std::min(longest_, from + steps); ++step) {
      for (Index lane = 0; lane < size(); ++lane) {
        const Index t = lanes_[lane].first + step;
        if (t >= lanes_[lane].last) continue;
        batch_.values.push_back(lanes_[lane].zero + t * width());
        visit(lane, t);
      }
      batch_.ends.push_back(std::ssize(batch_.values));
    }
  }

  void load_start(Index lane) {
    const State* start = lanes_[lane].track->start;
    for (Index back = 1; back <= engine_.history(); ++back)
      std::fill_n(record(lane, -back), engine_.tapped(), T{0});
    for (Index number = 0; start && number < std::ssize(engine_.places); ++number) {
      const Line& line = engine_.memory.lines()[number];
      for (Index back = 1; back <= line.depth; ++back)
        if (const double* values = line.past(*start, back))
          std::copy_n(values, line.size, record(lane, -back) + engine_.places[number].delayed);
    }
  }

  void load_inputs(Index lane, Index t) {
    const Track& track = *lanes_[lane].track;
    T* out = record(lane, t);
    const Index inputs = engine_.inputs;
    const double* row = track.inputs[t];
    if (inputs < 16)
      for (Index j = 0; j < inputs; ++j) out[j] = static_cast<T>(row[j]);
    else if constexpr (std::is_same_v<T, float>)
      kernels::narrow(row, out, inputs);
    else
      std::copy_n(row, inputs, out);
    out += inputs;
    *out++ = 1;
    for (Index j = 0; j < engine_.measured_count; ++j)
      *out++ = static_cast<T>(t < track.measured_steps ? track.measured[t][j] : missing);
  }

  const Engine<T>& engine_;
  std::vector<Lane> lanes_;
  Index window_ = 0;
  Index chunk_ = 0;    ///< The steps that the kernels take at once.
  Index longest_ = 0;  ///< Of the lanes' present windows.
  Index slope_stride_ = 0;
  kernels::Buffer<T> values_;
  kernels::Buffer<T> slopes_;
  kernels::Batch batch_;
};

}  // namespace widrow::recurrent
