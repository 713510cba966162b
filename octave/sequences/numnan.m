function count = numnan(X)
  % numnan(X) counts the NaN elements of a matrix or of a cell's matrices.
  %
  %   numnan({1, [NaN 3]})
  count = sum(cellfun(@(x) nnz(isnan(x)), wdr.as_cell(X))(:));
end
