#pragma once

#include <array>

namespace widrow {

/// What a layer does to its net input n.
enum class Transfer {
  linear,              ///< n
  tanh,                ///< tanh(n)
  logistic,            ///< 1 / (1 + e^-n)
  relu,                ///< max(0, n)
  softplus,            ///< ln(1 + e^n)
  silu,                ///< n / (1 + e^-n)
  elliott,             ///< n / (1 + |n|)
  gaussian,            ///< e^(-n^2)
  triangle,            ///< max(0, 1 - |n|)
  saturate,            ///< n clipped to [0, 1]
  saturate_symmetric,  ///< n clipped to [-1, 1]
  step,                ///< 1 if n >= 0, else 0
  sign,                ///< 1 if n >= 0, else -1
  softmax,             ///< e^n_i / sum_k e^n_k, over the layer
  winner,              ///< 1 at the layer's first maximum, else 0
};

constexpr auto names(Transfer /*tag*/) {
  return std::array{"linear",  "tanh",     "logistic", "relu",     "softplus",           "silu",
                    "elliott", "gaussian", "triangle", "saturate", "saturate_symmetric", "step",
                    "sign",    "softmax",  "winner"};
}

}  // namespace widrow
