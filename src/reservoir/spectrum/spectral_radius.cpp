// In a folder of its own, since Spectra is slow to compile.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic ignored "-Wuse-after-free"  // a false alarm where Spectra resizes a vector
#endif
#include <Spectra/GenEigsSolver.h>

#include <algorithm>
#include <cmath>

#include "kernels/products.h"
#include "widrow/core/random.h"
#include "widrow/reservoir/links.h"

namespace widrow {
namespace {

/// Gelfand's formula, |W^m|^(1/m) for a huge m. It needs no gap between the eigenvalues.
double radius_by_squaring(const Links& links) {
  const Index size = links.length();
  Matrix power = Matrix::Zero(size, size);
  power.topLeftCorner(links.units(), links.units()) = links.matrix();
  Matrix next(size, size);
  double log_radius = 0;
  for (int squarings = 0; squarings < 44; ++squarings) {
    const double norm = power.norm();
    if (norm == 0) return 0;
    log_radius += std::ldexp(std::log(norm), -squarings);
    power *= 1 / norm;
    kernels::multiply<double>({power.data(), size, 1}, {power.data(), size}, {next.data(), size},
                              size, size, size, kernels::Update::assign);
    power.swap(next);
  }
  return std::exp(log_radius);
}

/// (gain W)^exponent, as Spectra takes an operator.
struct PowerOfLinks {
  using Scalar = double;

  Index rows() const { return links.units(); }
  Index cols() const { return links.units(); }
  void perform_op(const double* in, double* out) const {
    Vector from = Vector::Zero(links.ring_size());
    Vector to = from;
    std::copy_n(in, rows(), from.data());
    for (Index turn = 0; turn < exponent; ++turn) {
      links.multiply(gain, from.data(), to.data());
      from.swap(to);
    }
    std::copy_n(from.data(), rows(), out);
  }

  Links links;
  Index exponent;
  double gain;
};

}  // namespace

std::optional<double> Links::spectral_radius() const {
  if (units_ <= 48) return radius_by_squaring(*this);

  // A random matrix's eigenvalues fill a disc, and Arnoldi's method is slow to tell those at its
  // rim apart, or settles on the wrong one. Those of a high power lie far apart.
  PowerOfLinks power{*this, std::min<Index>(units_ / 2, 128), 1};
  Random random(0);
  Vector start = Vector::NullaryExpr(units_, [&] { return random.uniform(-1, 1); });
  for (int pass = 0; pass < 2; ++pass) {  // brings the largest eigenvalue near 1
    start.normalize();
    power.perform_op(start.data(), start.data());
    if (!std::isnormal(start.norm())) return {};
    if (pass == 1) power.gain = std::pow(start.norm(), -1.0 / power.exponent);
  }
  start.normalize();
  try {
    Spectra::GenEigsSolver<PowerOfLinks> solver(power, 2, 14);
    solver.init(start.data());
    solver.compute(Spectra::SortRule::LargestMagn, 20, 1e-8);
    if (solver.info() != Spectra::CompInfo::Successful) return {};
    const double largest = std::abs(solver.eigenvalues()[0]);
    if (!std::isfinite(largest)) return {};
    return std::pow(largest, 1.0 / power.exponent) / power.gain;
  } catch (const std::runtime_error&) {  // its QR iteration did not converge
    return {};
  }
}

}  // namespace widrow
