function flat = delay_states(states, what, sizes, delays, samples)
  % Initial delay states as one matrix, laid out as flatten does. What is left empty is zero.
  flat = zeros(sum(sizes), delays * samples);
  if isempty(states) || isempty(flat)
    return
  elseif iscell(states)
    if rows(states) ~= numel(sizes) || columns(states) ~= delays
      error('widrow:error', '%s is a %s cell but must be %dx%d, with a row for each %s and a column for each delay; preparets makes it', ...
          what, wdr.shape(states), numel(sizes), delays, merge(what(1) == 'X', 'input', 'layer'));
    end
    for k = find(cellfun('isempty', states(:).'))
      states{k} = zeros(sizes(mod(k - 1, numel(sizes)) + 1), samples);
    end
  end
  [given, form] = wdr.flatten(states, what, sizes);
  if ~size_equal(given, flat)
    error('widrow:error', '%s holds %s values but must hold %s, for %d delays of %d samples%s', ...
        what, wdr.shape(given), wdr.shape(flat), delays, samples, ...
        merge(size_equal(given.', flat), '; transpose it', ''));
  end
  flat = given;
end
