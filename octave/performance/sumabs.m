function [total, count] = sumabs(X)
  % [total, count] = sumabs(X) sums the magnitudes of the finite elements of a matrix or cell.
  %
  %   sumabs({1, [NaN -3]})
  [total, count] = wdr.finite_sum(@abs, X);
end
