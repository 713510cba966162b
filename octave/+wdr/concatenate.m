function joined = concatenate(name, dimension, given)
  % Join the matrices that stand in the same place of several cells, along one of their dimensions.
  if ~any(cellfun('iscell', given))
    joined = cat(dimension, given{:});
    return
  end
  given = cellfun(@wdr.as_cell, given, 'UniformOutput', false);
  odd = find(~cellfun(@(data) size_equal(data, given{1}), given), 1);
  if ~isempty(odd)
    error('widrow:error', '%s: the cells are %s and %s, but must have one size', name, ...
        wdr.shape(given{1}), wdr.shape(given{odd}));
  end
  joined = cellfun(@(varargin) cat(dimension, varargin{:}), given{:}, 'UniformOutput', false);
end
