function count = numtimesteps(X)
  % numtimesteps(X) is the number of columns of a cell, and 1 for a matrix.
  %
  %   numtimesteps({1, 2, 3})
  count = columns(wdr.as_cell(X));
end
