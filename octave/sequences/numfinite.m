function count = numfinite(X)
  % numfinite(X) counts the finite elements of a matrix or of a cell's matrices.
  %
  %   numfinite({1, [NaN 3]})
  [~, count] = wdr.finite_sum(@abs, X);
end
