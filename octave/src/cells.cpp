// Cells of time steps as one matrix, and back. Octave's own concatenation and mat2cell would take
// as long as training on a long sequence does.
#include <fmt/format.h>

#include "verbs.h"
#include "widrow/core/error.h"

namespace widrow::oct {

Values join_cells(const Values& arguments) {
  const Cell cells = arguments(0).cell_value();
  const std::string what = arguments(1).string_value();
  if (cells.isempty() || cells.ndims() > 2)
    throw InvalidArgument(
        what +
        " must be a matrix, or a cell of matrices with a row for each signal and a column for "
        "each time step");
  const Index samples = cells(0).columns();
  ::Matrix heights(cells.rows(), 1);
  Index total = 0;
  for (Index i = 0; i < cells.rows(); ++i) {
    heights(i) = cells(i).rows();
    total += cells(i).rows();
  }

  ::Matrix joined(total, samples * cells.columns());
  Eigen::Map<Matrix> all(joined.fortran_vec(), joined.columns(), total);
  const std::string element = "each element of " + what;
  for (Index step = 0; step < cells.columns(); ++step) {
    for (Index i = 0, first = 0; i < cells.rows(); ++i) {
      const ::Matrix values = real_matrix(cells(i, step), element);
      const Index height = cells(i).rows();
      if (values.rows() != height || values.columns() != samples)
        throw InvalidArgument(
            fmt::format("{}{{{},{}}} is {} but must be {}x{}, to match the others", what, i + 1,
                        step + 1, values.dims().str(), height, samples));
      all.block(step * samples, first, samples, height) = samples_of(values);
      first += height;
    }
  }
  return ovl(joined, heights, static_cast<double>(samples));
}

Values split_cells(const Values& arguments) {
  const ::Matrix joined = real_matrix(arguments(0), "the data");
  const Array<int> heights = arguments(1).int_vector_value(true);
  const Index samples = arguments(2).idx_type_value(true);
  const Index steps = arguments(3).idx_type_value(true);
  const Eigen::Map<const Eigen::ArrayXi> sizes(heights.data(), heights.numel());
  if (samples < 0 || steps < 0 || (sizes < 0).any() || sizes.cast<Index>().sum() != joined.rows() ||
      1.0 * samples * steps != joined.columns())
    throw InvalidArgument(fmt::format("data of {} is not {} steps of {} samples of its signals",
                                      joined.dims().str(), steps, samples));
  const auto all = samples_of(joined);
  Cell cells(sizes.size(), steps);
  for (Index step = 0; step < steps; ++step) {
    for (Index i = 0, first = 0; i < sizes.size(); first += sizes[i++]) {
      const auto block = all.block(step * samples, first, samples, sizes[i]);
      cells(i, step) = block.size() == 1 ? octave_value(block(0, 0)) : from_samples(block);
    }
  }
  return ovl(cells);
}

}  // namespace widrow::oct
