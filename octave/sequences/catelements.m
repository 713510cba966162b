function X = catelements(varargin)
  % X = catelements(X1, X2, ...)
  %
  % Stack the rows of several sets of data, at each signal and time step.
  %
  %   X = catelements({1, 2, 3}, {4, 5, 6})
  X = wdr.concatenate('catelements', 1, varargin);
end
