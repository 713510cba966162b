function C = gadd(A, B)
  % C = gadd(A, B)
  %
  % A + B, for matrices or cells of matrices. Any dimension of 1, of a cell or of its matrices, is
  % repeated to match the other.
  %
  %   gadd({1, 2, 3}, {[10; 20]})
  C = wdr.pairwise('gadd', @plus, A, B);
end
