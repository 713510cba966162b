// A FANN neuron multiplies its sum by its steepness s, clips the product to +-150 / s, and applies
// its own activation. Here each activation is a sum of our transfer functions, so that one of
// FANN's layers becomes one of ours where it can, and otherwise a few.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <span>

#include "fit/import/fann.h"
#include "widrow/core/error.h"
#include "widrow/fit/committee.h"

namespace widrow {
namespace {

/// offset + the sum of height * transfer(slope * n + shift).
struct FannActivation {
  struct Piece {
    Transfer transfer;
    double height = 1;
    double slope = 1;
    double shift = 0;
  };
  std::vector<Piece> pieces;
  double offset = 0;
  double flat_from = 20;  ///< A clip beyond this |n| changes nothing.
};

/// Straight lines through six points of tanh, with a jump to -1 or 1 outside them; then scaled.
FannActivation fann_stepwise(double scale, double offset) {
  constexpr std::array heights{-0.99, -0.9, -0.5, 0.5, 0.9, 0.99};
  FannActivation sum{.offset = offset - scale};
  for (const double end : {heights.front(), heights.back()})
    sum.pieces.push_back({Transfer::step, 0.01 * scale, 1, -std::atanh(end)});
  for (std::size_t k = 0; k + 1 < heights.size(); ++k) {
    const double start = std::atanh(heights[k]);
    const double width = std::atanh(heights[k + 1]) - start;
    sum.pieces.push_back(
        {Transfer::saturate, (heights[k + 1] - heights[k]) * scale, 1 / width, -start / width});
  }
  return sum;
}

/// In the order of FANN's fann_activationfunc_enum.
FannActivation fann_activation(Index number) {
  using enum Transfer;
  switch (number) {
    case 0: return {{{linear}}, 0, infinity};
    case 1: return {{{step}}, 0, 0};
    case 2: return {{{sign}}, 0, 0};
    case 3: return {{{logistic, 1, 2}}};
    case 4: return fann_stepwise(0.5, 0.5);
    case 5: return {{{tanh}}};
    case 6: return fann_stepwise(1, 0);
    case 7: return {{{gaussian}}};
    case 8: return {{{gaussian, 2}}, -1};
    case 10: return {{{elliott, 0.5}}, 0.5, infinity};
    case 11: return {{{elliott}}, 0, infinity};
    case 12: return {{{saturate}}};
    case 13: return {{{saturate_symmetric}}};
    default:
      throw InvalidArgument(fmt::format(
          "it uses activation function {}{}, which widrow's networks lack; train it with others",
          number, number >= 14 && number <= 17 ? ", a sine or cosine" : ""));
  }
}

class FannConversion {
 public:
  explicit FannConversion(const std::vector<FannLayer>& layers) {
    sources_.push_back(network_.add_input(std::ssize(layers[0].neurons)));
    bounded_.push_back(false);
    for (const FannLayer& layer : std::span(layers).subspan(1)) convert(layer);
    network_.outputs = {sources_.back().number};
  }

  const Network& network() const { return network_; }

 private:
  /// The net inputs of some units.
  struct Sums {
    std::vector<std::pair<Source, Matrix>> terms;
    Vector bias;

    /// Row k of the result is slopes[k] times row units[k] of these.
    Sums picked(const Rows& units, const Vector& slopes) const {
      Sums result{terms, bias(units).cwiseProduct(slopes)};
      for (auto& term : result.terms)
        term.second = slopes.asDiagonal() * Matrix(term.second(units, Eigen::all));
      return result;
    }
  };

  Source add(Transfer transfer, const Sums& sums) {
    const Index layer = network_.add_layer(sums.bias.size(), transfer);
    network_.layers[layer].bias->values = sums.bias;
    for (const auto& [source, weights] : sums.terms)
      network_.connect(source, layer).weights.values = weights;
    return Source::layer(layer);
  }

  /// Zeros for a connection within one of FANN's layers, which a small file could make vast.
  static Matrix inner_weights(Index neurons, Index units) {
    constexpr Index widest = 2000;
    if (neurons > widest)
      throw InvalidArgument(fmt::format(
          "it has a layer of {} neurons, but with its activation functions the most is {}", neurons,
          widest));
    return Matrix::Zero(neurons, units);
  }

  /// What enters the activations. It takes a layer of its own only if the clip could matter.
  Sums clipped_sums(const FannLayer& layer, const std::vector<FannActivation>& activations) {
    const Index size = layer.bias.size();
    Sums sums{.bias = layer.bias};
    Vector reach = layer.bias.cwiseAbs();
    for (std::size_t from = 0; from < layer.weights.size(); ++from) {
      if (layer.weights[from].size() == 0) continue;
      sums.terms.emplace_back(sources_[from], layer.weights[from]);
      reach += bounded_[from] ? Vector(layer.weights[from].cwiseAbs().rowwise().sum())
                              : Vector::Constant(size, infinity);
    }
    Vector steepness(size);
    Vector limits(size);
    bool clips = false;
    for (Index i = 0; i < size; ++i) {
      steepness[i] = layer.neurons[i].steepness;
      if (steepness[i] < 0) throw InvalidArgument("it has a negative steepness");
      limits[i] = steepness[i] > 0 ? 150 / steepness[i] : 1e6;  // with none, the product is 0
      clips |= limits[i] < std::min(activations[i].flat_from, steepness[i] * reach[i]);
    }
    if (!clips) return sums.picked(all_rows(size), steepness);
    Matrix restore = inner_weights(size, size);
    restore.diagonal() = limits;
    const Source clipped = add(Transfer::saturate_symmetric,
                               sums.picked(all_rows(size), steepness.cwiseQuotient(limits)));
    return {{{clipped, restore}}, Vector::Zero(size)};
  }

  void convert(const FannLayer& layer) {
    const Index size = layer.bias.size();
    std::vector<FannActivation> activations;
    std::map<Transfer, std::vector<std::pair<Index, FannActivation::Piece>>> groups;
    Sums total{.bias = Vector(size)};
    bool is_plain = true;
    for (Index i = 0; i < size; ++i) {
      const auto& activation =
          activations.emplace_back(fann_activation(layer.neurons[i].activation));
      for (const auto& piece : activation.pieces) groups[piece.transfer].emplace_back(i, piece);
      total.bias[i] = activation.offset;
      is_plain &= activation.offset == 0 && activation.pieces.size() == 1 && groups.size() == 1;
    }
    const Sums sums = clipped_sums(layer, activations);
    bounded_.push_back(!groups.contains(Transfer::linear));

    for (const auto& [transfer, pieces] : groups) {
      const Index count = std::ssize(pieces);
      Rows units(count);
      Vector slopes(count);
      Vector shifts(count);
      Matrix heights = is_plain ? Matrix() : inner_weights(size, count);
      for (Index k = 0; const auto& [unit, piece] : pieces) {
        if (!is_plain) heights(unit, k) = piece.height;
        units[k] = unit;
        slopes[k] = piece.slope;
        shifts[k++] = piece.shift;
      }
      Sums own = sums.picked(units, slopes);
      own.bias += shifts;
      total.terms.emplace_back(add(transfer, own), heights);
    }
    sources_.push_back(is_plain ? total.terms[0].first : add(Transfer::linear, total));
  }

  Network network_;
  std::vector<Source> sources_;  ///< Where each of FANN's layers has its values.
  std::vector<bool> bounded_;    ///< Whether those lie within +-1.
};

}  // namespace

Predictor import_fann(std::string_view bytes, std::string_view source) {
  try {
    const FannFile file = parse_fann(bytes);
    // FANN has no names, so the columns are those of a file without a header.
    Encoding encoding{.features = file.inputs, .outputs = file.outputs};
    const std::size_t columns = file.inputs.size() + file.outputs.size();
    for (std::size_t j = 0; j < columns; ++j)
      (j < file.inputs.size() ? encoding.inputs : encoding.targets)
          .push_back({.name = fmt::format("column{}", j + 1)});
    auto record = std::make_shared<Json>();
    (*record)["notes"].push_back(file.scaled ? "Imported from FANN, with its scaling."
                                             : "Imported from FANN.");
    (*record)["file"]["headerless_columns"] = columns;
    return {std::move(encoding),
            std::make_shared<const Committee>(std::vector{FannConversion(file.layers).network()}),
            {},
            record};
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("cannot open {}, a FANN network: {}", source, error.what()));
  }
}

}  // namespace widrow
