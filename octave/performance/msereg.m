function perf = msereg(varargin)
  % perf = msereg(net, T, Y, EW, 'ratio', 0.9)
  %
  % The older name for a regularised mse: ratio times the mean squared error, plus 1 - ratio times
  % the mean squared weight.
  %
  %   msereg(newlind([1 2], [2 4]), [1 2], [1 3], 'ratio', 0.5)
  perf = wdr.performance('msereg', @(t, y) (t - y) .^ 2, 2, true, varargin{:});
end
