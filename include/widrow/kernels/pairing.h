#pragma once

namespace widrow {

/// How the differences between two rows are added up, to give d.
enum class Norm {
  squares,    ///< d = sum (a - b)^2
  manhattan,  ///< d = sum |a - b|
};

/// A function of d. With r = sqrt(d):
enum class Profile {
  none,         ///< d
  exponential,  ///< e^-d: the Gaussian kernel of `squares`, the Laplacian of `manhattan`
  matern12,     ///< e^-r
  matern32,     ///< (1 + r) e^-r. The usual form has r = sqrt(3) |a - b| / length.
  matern52,     ///< (1 + r + r^2 / 3) e^-r. The usual form has r = sqrt(5) |a - b| / length.
};

/// The number that two rows give: profile(scale * d). It comes from direct differences, so it is
/// symmetric, exact for equal rows, and as accurate far from the origin as near it. An exponential
/// stops falling at e^-690 in double and e^-60 in float, short of the slow denormal numbers.
struct Pairing {
  Norm norm = Norm::squares;
  Profile profile = Profile::none;
  double scale = 1;
};

}  // namespace widrow
