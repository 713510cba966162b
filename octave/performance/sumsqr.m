function [total, count] = sumsqr(X)
  % [total, count] = sumsqr(X) sums the squares of the finite elements of a matrix or cell.
  %
  %   sumsqr({1, [NaN 3]})
  [total, count] = wdr.finite_sum(@(x) x .^ 2, X);
end
