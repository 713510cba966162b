function X = setsignals(X, which, V)
  % X = setsignals(X, which, V) puts V in those rows of a cell.
  %
  %   setsignals({1, 2; 3, 4}, 2, {8, 9})
  X = wdr.as_cell(X);
  X(which, :) = wdr.as_cell(V);
end
