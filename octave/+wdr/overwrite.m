function data = overwrite(data, place, values)
  % data(place{:}) = values, on a matrix or on each matrix of a cell.
  data = wdr.pairwise('the assignment', ...
      @(matrix, value) subsasgn(matrix, substruct('()', place), value), data, values);
end
