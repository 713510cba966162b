function C = gdivide(A, B)
  % C = gdivide(A, B)
  %
  % A ./ B, for matrices or cells of matrices, with dimensions of 1 repeated as in gadd.
  %
  %   halves = gdivide({4, 5, 6}, 2)
  C = wdr.pairwise('gdivide', @rdivide, A, B);
end
