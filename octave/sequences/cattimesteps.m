function X = cattimesteps(varargin)
  % X = cattimesteps(X1, X2, ...)
  %
  % Join sequences one after another.
  %
  %   X = cattimesteps({1, 2, 3}, {4, 5})
  given = cellfun(@wdr.as_cell, varargin, 'UniformOutput', false);
  X = horzcat(given{:});
end
