function [average, count] = meanabs(X)
  % [average, count] = meanabs(X) is the mean magnitude of the finite elements of a matrix or cell.
  %
  %   meanabs({1, [NaN -3]})
  [total, count] = sumabs(X);
  average = total / max(count, 1);
end
