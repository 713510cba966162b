function X = catsamples(varargin)
  % X = catsamples(X1, X2, ...)
  % X = catsamples(X1, X2, ..., 'pad', value = NaN)
  %
  % Put several sequences side by side as concurrent samples, which a network runs apart from one
  % another. 'pad' lengthens the shorter ones with a value; train leaves NaN steps out.
  %
  %   X = catsamples({1, 2, 3}, {4, 5}, 'pad')
  first = find([cellfun('ischar', varargin), true], 1);
  given = varargin(1:first - 1);
  if first <= nargin
    validatestring(varargin{first}, {'pad'}, 'catsamples');
    value = wdr.defaults('catsamples', varargin(first + 1:end), NaN);
    steps = max(cellfun(@numtimesteps, given));
    given = cellfun(@(data) extendts(data, steps - numtimesteps(data), value), given, ...
        'UniformOutput', false);
  end
  X = wdr.concatenate('catsamples', 2, given);
end
