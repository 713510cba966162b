#pragma once

#include <functional>
#include <optional>

#include "widrow/distance/kernel_machine.h"

namespace widrow {

/// Solves (kernel + diag(noises)) a = y for each row y of `targets`, without storing the matrix,
/// until what is left is small beside the error of predicting a row from the others. It is fastest
/// if the rows are in the order of cut_into_cells. Nothing if `stop` says so, or if `most_steps`
/// leave it far from that.
std::optional<Matrix> solve_by_conjugate_gradients(Kernel kernel, const Matrix& mapped,
                                                   const Vector& noises, const Matrix& targets,
                                                   int most_steps,
                                                   const std::function<bool()>& stop);

/// The rows in a cell of its preconditioner.
inline constexpr Index preconditioner_cell = 288;

}  // namespace widrow
