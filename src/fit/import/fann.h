// The networks that FANN 2's fann_save writes.
#pragma once

#include <string_view>
#include <vector>

#include "widrow/fit/predictor.h"

namespace widrow {

struct FannNeuron {
  Index activation = 0;  ///< FANN's number for it.
  double steepness = 0;
};

/// Without its bias neuron. The first layer is the inputs, and has only a size.
struct FannLayer {
  std::vector<FannNeuron> neurons;
  std::vector<Matrix> weights;  ///< From each earlier layer; empty where there is no connection.
  Vector bias;
};

struct FannFile {
  std::vector<FannLayer> layers;
  std::vector<Feature> inputs;  ///< With the file's scaling, if it has any.
  std::vector<Feature> outputs;
  bool scaled = false;
};

inline bool is_fann_network(std::string_view bytes) { return bytes.starts_with("FANN_F"); }

/// Throws InvalidArgument for a file that is damaged, too large or in fixed point.
FannFile parse_fann(std::string_view bytes);

/// Computes what fann_run does, between fann_scale_input and fann_descale_output if the file has
/// their parameters. Throws InvalidArgument, naming `source`, if it cannot.
Predictor import_fann(std::string_view bytes, std::string_view source);

}  // namespace widrow
