function X = catsignals(varargin)
  % X = catsignals(X1, X2, ...)
  %
  % Join data as the rows of one cell, for a network with several inputs or outputs.
  %
  %   X = catsignals({1, 2, 3}, {4, 5, 6})
  given = cellfun(@wdr.as_cell, varargin, 'UniformOutput', false);
  X = vertcat(given{:});
end
