function X = settimesteps(X, which, V)
  % X = settimesteps(X, which, V) puts V in those columns of a cell.
  %
  %   settimesteps({1, 2, 3}, 2:3, {8, 9})
  X = wdr.as_cell(X);
  X(:, which) = wdr.as_cell(V);
end
