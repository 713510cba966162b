function [average, count] = meansqr(X)
  % [average, count] = meansqr(X) is the mean square of the finite elements of a matrix or cell.
  %
  %   meansqr({1, [NaN 3]})
  [total, count] = sumsqr(X);
  average = total / max(count, 1);
end
