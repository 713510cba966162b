function C = gmultiply(A, B)
  % C = gmultiply(A, B)
  %
  % A .* B, for matrices or cells of matrices, with dimensions of 1 repeated as in gadd.
  %
  %   masked = gmultiply({4, 5, 6}, {1, NaN, 1})
  C = wdr.pairwise('gmultiply', @times, A, B);
end
