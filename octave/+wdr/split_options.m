function [positional, options] = split_options(given)
  % Part the pairs of names and values that may end a call of train or sim from what comes before.
  % Those that only say where to compute are accepted and ignored.
  first = find([cellfun('ischar', given), true], 1);
  positional = given(1:first - 1);
  options = given(first:end);
  for name = options(1:2:end)
    if ~ischar(name{1}) || ~any(strcmpi(name{1}, ...
        {'useParallel', 'useGPU', 'showResources', 'reduction'}))
      error('widrow:notBuilt', 'the option %s is unknown or not built yet in widrow', ...
          strtrim(disp(name{1})));
    end
  end
end
