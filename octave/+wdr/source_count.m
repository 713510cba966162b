function count = source_count(source)
  % The number of columns of a weight, from that number or from the ranges of what it reads.
  if isscalar(source)
    count = source;
  else
    count = rows(source);
  end
end
