function X = setsamples(X, which, V)
  % X = setsamples(X, which, V) puts V in those columns of a matrix, or of each matrix of a cell.
  %
  %   setsamples({[1 2], [3 4]}, 2, {8, 9})
  X = wdr.overwrite(X, {':', which}, V);
end
