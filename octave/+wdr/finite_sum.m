function [total, count] = finite_sum(operation, data)
  % The sum of an operation over the finite elements of a matrix or of a cell's matrices.
  parts = cellfun(@(part) vec(wdr.real_matrix(part, 'X')), wdr.as_cell(data), 'UniformOutput', false);
  values = vertcat(zeros(0, 1), parts{:});
  values = values(isfinite(values));
  [total, count] = deal(sum(operation(values)), numel(values));
end
