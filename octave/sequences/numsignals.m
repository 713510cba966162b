function count = numsignals(X)
  % numsignals(X) is the number of rows of a cell, and 1 for a matrix.
  %
  %   numsignals({1, 2, 3; 4, 5, 6})
  count = rows(wdr.as_cell(X));
end
