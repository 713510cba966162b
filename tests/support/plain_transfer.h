// The transfer functions as a textbook writes them, to check the kernels and the networks against.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "widrow/core/index.h"
#include "widrow/kernels/transfer.h"

namespace widrow::test {

inline std::vector<Transfer> all_transfers() {
  std::vector<Transfer> all(names(Transfer{}).size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<Transfer>(i);
  return all;
}

/// One unit's output. Softmax and winner, which need the whole layer, leave it as it is.
inline double plain_transfer(Transfer transfer, double n) {
  switch (transfer) {
    case Transfer::tanh: return std::tanh(n);
    case Transfer::logistic: return 1 / (1 + std::exp(-n));
    case Transfer::relu: return std::max(n, 0.0);
    case Transfer::softplus: return n > 100 ? n : std::log1p(std::exp(n));
    case Transfer::silu: return n == -infinity ? 0 : n / (1 + std::exp(-n));
    case Transfer::elliott: return std::isinf(n) ? std::copysign(1, n) : n / (1 + std::abs(n));
    case Transfer::gaussian: return std::exp(-n * n);
    case Transfer::triangle: return std::max(1 - std::abs(n), 0.0);
    case Transfer::saturate: return std::clamp(n, 0.0, 1.0);
    case Transfer::saturate_symmetric: return std::clamp(n, -1.0, 1.0);
    case Transfer::step: return n >= 0 ? 1 : 0;
    case Transfer::sign: return n >= 0 ? 1 : -1;
    default: return n;
  }
}

/// Replaces one sample's net inputs to a layer by its outputs.
inline void plain_activate(Transfer transfer, double* values, Index units) {
  const Index top = std::max_element(values, values + units) - values;
  const double largest = values[top];
  double total = 0;
  for (Index i = 0; i < units; ++i) {
    if (transfer == Transfer::softmax)
      total += values[i] = std::exp(values[i] - largest);
    else
      values[i] = transfer == Transfer::winner ? i == top : plain_transfer(transfer, values[i]);
  }
  for (Index i = 0; transfer == Transfer::softmax && i < units; ++i) values[i] /= total;
}

}  // namespace widrow::test
