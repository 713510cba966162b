function X = setelements(X, which, V)
  % X = setelements(X, which, V) puts V in those rows of a matrix, or of each matrix of a cell.
  %
  %   setelements({[1; 2], [3; 4]}, 2, {8, 9})
  X = wdr.overwrite(X, {which, ':'}, V);
end
