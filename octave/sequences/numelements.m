function count = numelements(X)
  % numelements(X) is the number of rows of a matrix, or of each signal of a cell.
  %
  %   numelements({[1; 2]; 3})
  count = nnsize(X);
end
