function count = numsamples(X)
  % numsamples(X) is the number of columns of a matrix, or of each matrix of a cell.
  %
  %   numsamples({[1 2], [3 4], [5 6]})
  [~, count] = nnsize(X);
end
