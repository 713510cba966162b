// After a line with its version, a FANN file has lines of key=numbers.
#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "fit/import/fann.h"
#include "widrow/core/error.h"

namespace widrow {
namespace {

constexpr Index most_fann_neurons = 1'000'000;
constexpr Index most_fann_layers = 1000;
constexpr Index most_fann_weights = 20'000'000;

/// The numbers on the line whose key begins so. There must be `count`, unless that is negative.
std::vector<double> fann_numbers(std::string_view file, std::string_view key, Index count) {
  const std::size_t start = file.find(fmt::format("\n{}", key));
  const std::size_t equals = start == file.npos ? start : file.find('=', start);
  if (equals == file.npos) throw InvalidArgument(fmt::format("it has no line for {}", key));
  std::string line(file.substr(equals + 1, file.find('\n', equals) - equals - 1));
  // FANN prints in its program's locale. A comma between items always has a space after it.
  for (std::size_t i = 0; i + 1 < line.size(); ++i)
    if (line[i] == ',' && line[i + 1] != ' ') line[i] = '.';

  std::vector<double> numbers;
  constexpr const char* between = " \t\r(),";
  for (std::size_t at = line.find_first_not_of(between); at != line.npos;) {
    const auto [end, error] =
        fast_float::from_chars(line.data() + at, line.data() + line.size(), numbers.emplace_back());
    if (error != std::errc() || !std::isfinite(numbers.back()))
      throw InvalidArgument(
          fmt::format("item {} of {} is not a finite number", numbers.size(), key));
    at = line.find_first_not_of(between, end - line.data());
  }
  if (count >= 0 && std::ssize(numbers) != count)
    throw InvalidArgument(
        fmt::format("it has {} numbers for {}, but needs {}", numbers.size(), key, count));
  if (line.find('(') != line.npos && line[line.find_last_not_of(" \t\r")] != ')')
    throw InvalidArgument(fmt::format("it is cut short in {}", key));
  return numbers;
}

Index fann_count(double number, Index least, Index most, const char* what) {
  if (number < least || number > most || number != std::floor(number))
    throw InvalidArgument(
        fmt::format("{} is {}, but must be from {} to {}", what, number, least, most));
  return static_cast<Index>(number);
}

/// FANN's network sees ((x - mean) / deviation + 1) * factor + new_min.
std::vector<Feature> fann_scaling(std::string_view file, bool scaled, const char* side,
                                  Index count) {
  std::vector<Feature> features(count);
  for (Index j = 0; j < count; ++j) features[j].variable = j;
  if (!scaled) return features;
  const auto read = [&](const char* part) {
    return fann_numbers(file, fmt::format("scale_{}_{}", part, side), count);
  };
  const std::vector<double> mean = read("mean");
  const std::vector<double> deviation = read("deviation");
  const std::vector<double> new_min = read("new_min");
  const std::vector<double> factor = read("factor");
  for (Index j = 0; j < count; ++j) {
    features[j].scale = deviation[j] / factor[j];
    features[j].center = mean[j] - (factor[j] + new_min[j]) * features[j].scale;
  }
  return features;
}

/// Fills in the layers. FANN numbers its neurons straight through, from `starts` in each layer, and
/// lists each one's connections in turn.
void read_fann_connections(std::string_view file, const Rows& starts,
                           std::vector<FannLayer>& layers) {
  const std::vector<double> neurons = fann_numbers(file, "neurons", 3 * starts.back());
  Rows counts(starts.back());
  for (Index k = 0; k < starts.back(); ++k)
    counts[k] = fann_count(neurons[3 * k], 0, starts.back(), "a neuron's number of inputs");
  const std::vector<double> links =
      fann_numbers(file, "connections", 2 * std::reduce(counts.begin(), counts.end()));

  Index stored = 0;
  auto link = links.begin();
  for (Index number = 1; number < std::ssize(layers); ++number) {
    FannLayer& layer = layers[number];
    const Index size = std::ssize(layer.neurons);
    layer.weights.resize(number);
    layer.bias.setZero(size);
    for (Index i = 0; i < size; ++i) {
      const Index k = starts[number] + i;
      layer.neurons[i] = {fann_count(neurons[3 * k + 1], 0, 1000, "an activation function"),
                          neurons[3 * k + 2]};
      if (counts[k] == 0) throw InvalidArgument(fmt::format("neuron {} has no inputs", k));
      for (const auto end = link + 2 * counts[k]; link != end; link += 2) {
        const Index source = fann_count(link[0], 0, starts[number] - 1, "a connection's source");
        const Index from = std::ranges::upper_bound(starts, source) - starts.begin() - 1;
        const Index width = std::ssize(layers[from].neurons);
        if (source - starts[from] == width) {
          layer.bias[i] += link[1];
          continue;
        }
        if (layer.weights[from].size() == 0) {
          fann_count(stored += size * width, 0, most_fann_weights, "its number of weights");
          layer.weights[from].setZero(size, width);
        }
        layer.weights[from](i, source - starts[from]) += link[1];
      }
    }
  }
  if (link != links.end()) throw InvalidArgument("an input or bias neuron has connections");
}

}  // namespace

FannFile parse_fann(std::string_view bytes) {
  if (!bytes.starts_with("FANN_FLO_2."))
    throw InvalidArgument(bytes.starts_with("FANN_FIX")
                              ? "it is in fixed point; give the file that fann_save wrote"
                              : "it is not from FANN 2; load it there, and save it again");
  const Index count = fann_count(fann_numbers(bytes, "num_layers", 1)[0], 2, most_fann_layers,
                                 "its number of layers");
  const bool shortcuts = fann_count(fann_numbers(bytes, "network_type", 1)[0], 0, 1, "its type");
  FannFile file{.scaled = bytes.find("\nscale_included=1") != bytes.npos};
  Rows starts{0};
  for (const double size : fann_numbers(bytes, "layer_sizes", count)) {
    // A shortcut network has one bias neuron, after its inputs; others have one after each layer.
    const Index biases = !shortcuts || file.layers.empty();
    const Index total =
        fann_count(size, 1 + biases, most_fann_neurons - starts.back(), "a layer's size");
    starts.push_back(starts.back() + total);
    file.layers.push_back({.neurons = std::vector<FannNeuron>(total - biases)});
  }
  read_fann_connections(bytes, starts, file.layers);
  file.inputs = fann_scaling(bytes, file.scaled, "in", std::ssize(file.layers.front().neurons));
  file.outputs = fann_scaling(bytes, file.scaled, "out", std::ssize(file.layers.back().neurons));
  return file;
}

}  // namespace widrow
