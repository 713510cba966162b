function sizes = grid_sizes(given)
  % A topology's dimensions, given as one list or one by one.
  sizes = wdr.counts([given{:}], 'the list of dimensions', 1, true);
  if isempty(sizes) || prod(sizes) > 2^24
    error('widrow:error', 'give the sizes of a grid of up to %d units, such as [5 8]', 2^24);
  end
end
