function Y = gnegate(X)
  % Y = gnegate(X) is -X, for a matrix or a cell of matrices.
  %
  %   gnegate({1, [2 3]})
  Y = wdr.each(@uminus, X);
end
