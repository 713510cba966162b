#pragma once

#include <vector>

#include "kernels/records.h"
#include "network/recurrent/graph.h"

namespace widrow::recurrent {

struct CircuitOptions {
  bool is_forced = false;  ///< Measured values may replace the outputs that are fed back.
  bool by_inputs = false;  ///< The inputs have slopes too.
};

/// A network as operations on records (kernels/records.h). A record starts with the inputs, a one
/// for the biases, and the measured outputs.
struct Circuit {
  /// `line` is kernels::row_multiple of the type that it will run in.
  Circuit(const Network& network, Index line, CircuitOptions options);

  /// Where the values of a line of `memory` are.
  struct Place {
    Index own = 0;
    Index delayed = 0;    ///< What later steps read. It differs if the line is forced.
    Index measured = -1;  ///< What forces it, if anything.
  };

  struct Output {
    Index value = 0;
    Index slope = 0;  ///< That of its transfer function, if it is logistic.
  };

  /// Where a weight that learns is.
  struct Weight {
    Index packed = 0;
    Index transposed = -1;
    Index column = 0;  ///< Among the sensitivities.
  };

  kernels::Schedule schedule;
  Memory memory;
  std::vector<Place> places;
  std::vector<Output> outputs;
  Index inputs = 0;
  Index measured_count = 0;
  Index kept = 0;  ///< All that later steps can read lies before this offset.

  std::vector<double> packed;   ///< All weights, and then their transposes.
  Index gradient_size = 0;      ///< Where the transposes start.
  std::vector<Weight> weights;  ///< In the order of Network::weights().
  Index work = 0;               ///< About the multiply-adds of one step forward.

  Index width() const { return schedule.width; }
  Index history() const { return memory.depth(); }
  Index output_count() const { return std::ssize(outputs); }
  Index weight_count() const { return std::ssize(weights); }

  void check_weights(const Vector& flat) const;
  /// Throws InvalidArgument unless these are the widths of inputs and of Sequence::measured.
  void check_widths(const MatrixView& x, const MatrixView& measured) const;
};

/// Throws InvalidArgument if `bytes` are more than there is. The message starts with `what`.
void check_room(double bytes, const char* what, const char* cure);

/// A circuit with its weights, in float or double.
template <class T>
class Engine : public Circuit {
 public:
  explicit Engine(const Network& network, CircuitOptions options = {})
      : Circuit(network, kernels::row_multiple<T>, options) {
    std::ranges::copy(packed, values_.reserve(std::ssize(packed)));
    packed = std::vector<double>();
  }

  const T* data() const { return values_.data(); }

  void set_weights(const Vector& flat) {
    check_weights(flat);
    T* values = values_.data();
    for (Index p = 0; const Weight& weight : weights) {
      values[weight.packed] = static_cast<T>(flat[p++]);
      if (weight.transposed >= 0) values[weight.transposed] = values[weight.packed];
    }
  }

 private:
  kernels::Buffer<T> values_;
};

}  // namespace widrow::recurrent
