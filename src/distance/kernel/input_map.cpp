#include <algorithm>

#include "widrow/distance/kernel_machine.h"

namespace widrow {

InputMap::Piece InputMap::piece(Index input, Index number) const {
  constexpr double far = 1e9;
  const double start = pieces() == 1 ? 0 : knots(input, std::max<Index>(number - 1, 0));
  return {start, number == 0 ? -far : 0,
          number + 1 == pieces() ? far : knots(input, number) - start};
}

Matrix InputMap::apply(MatrixView x) const {
  Matrix mapped(x.rows(), x.cols());
  Vector bases(pieces());  // the value where each piece starts
  for (Index j = 0; j < inputs(); ++j) {
    bases[0] = 0;
    for (Index k = 1; k < pieces(); ++k)
      bases[k] = bases[k - 1] + slopes(j, k - 1) * piece(j, k - 1).high;
    for (Index i = 0; i < x.rows(); ++i) {
      Index k = 0;
      for (Index knot = 0; knot < knots.cols(); ++knot) k += x(i, j) >= knots(j, knot);
      const auto [start, low, high] = piece(j, k);
      mapped(i, j) = bases[k] + slopes(j, k) * std::clamp(x(i, j) - start, low, high);
    }
  }
  return mapped;
}

Matrix InputMap::slopes_at(MatrixView x) const {
  Matrix found(x.rows(), x.cols());
  for (Index i = 0; i < x.rows(); ++i)
    for (Index j = 0; j < inputs(); ++j)
      found(i, j) = slopes(j, (knots.row(j).array() <= x(i, j)).count());
  return found;
}

Program::Value InputMap::add_steps(Program& program, Program::Value x) const {
  Rows picks;
  std::vector<Piece> used;
  std::vector<double> gains;
  for (Index j = 0; j < inputs(); ++j) {
    for (Index k = 0; k < pieces(); ++k) {
      if (piece(j, k).low == piece(j, k).high) continue;
      picks.push_back(j);
      used.push_back(piece(j, k));
      gains.push_back(slopes(j, k));
    }
  }
  const Index count = std::ssize(picks);
  const auto each = [&](double Piece::* field) {
    Vector numbers(count);
    for (Index k = 0; k < count; ++k) numbers[k] = used[k].*field;
    return numbers;
  };
  using enum Program::Function;
  Program::Value amounts =
      program.map_with(subtract, program.gather(x, picks), each(&Piece::start));
  amounts = program.map_with(maximum, amounts, each(&Piece::low));
  amounts = program.map_with(minimum, amounts, each(&Piece::high));
  if (pieces() == 1) return program.map_with(multiply, amounts, Vector(slopes));
  Matrix sums = Matrix::Zero(inputs(), count);
  for (Index k = 0; k < count; ++k) sums(picks[k], k) = gains[k];
  return program.affine(std::move(sums), amounts, Vector::Zero(inputs()));
}

}  // namespace widrow
