function X = extendts(X, steps, varargin)
  % X = extendts(X, steps, value)
  %
  % Add time steps to the end of a sequence. They hold the value, or are random if there is none.
  %
  %   X = extendts({1, 2}, 3, NaN)
  [elements, samples] = nnsize(X);
  X = [wdr.as_cell(X), nndata(elements, samples, steps, varargin{:})];
end
