function Y = gsqrt(X)
  % Y = gsqrt(X) is sqrt(X), for a matrix or a cell of matrices.
  %
  %   gsqrt({4, [9 16]})
  Y = wdr.each(@sqrt, X);
end
