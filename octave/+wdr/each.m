function result = each(operation, data)
  % An operation on a matrix, or on each matrix of a cell.
  if iscell(data)
    result = cellfun(operation, data, 'UniformOutput', false);
  else
    result = operation(data);
  end
end
