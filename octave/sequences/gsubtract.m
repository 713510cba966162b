function C = gsubtract(A, B)
  % C = gsubtract(A, B)
  %
  % A - B, for matrices or cells of matrices, with dimensions of 1 repeated as in gadd.
  %
  %   errors = gsubtract({1, 2, 3}, {1.5, 2, 2})
  C = wdr.pairwise('gsubtract', @minus, A, B);
end
