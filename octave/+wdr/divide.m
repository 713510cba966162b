function results = divide(name, choose, data, varargin)
  % The calling forms of a dividing function. CHOOSE(count, parameters) gives three rows of indices.
  if nargin < 3
    error('widrow:error', '%s needs the number of samples: %s(Q)', name, name);
  elseif ischar(data)
    results = {wdr.inquire('divideFcn', name, data)};
    return
  end
  parameters = wdr.parameters(wdr.catalogue('divideFcn', name), varargin);
  if isscalar(data) && ~iscell(data)
    if ~isnumeric(data) || ~isreal(data) || ~(data >= 0 && data == fix(data))
      error('widrow:error', '%s: the number of samples must be a whole number', name);
    end
    results = choose(double(data), parameters);
  elseif iscell(data)
    sets = choose(columns(data{1}), parameters);
    pick = @(chosen) cellfun(@(x) x(:, chosen), data, 'UniformOutput', false);
    results = [cellfun(pick, sets, 'UniformOutput', false), sets];
  else
    sets = choose(columns(data), parameters);
    results = [cellfun(@(chosen) data(:, chosen), sets, 'UniformOutput', false), sets];
  end
end
