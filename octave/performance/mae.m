function perf = mae(varargin)
  % perf = mae(net, T, Y, ...) is the mean of the absolute errors. It takes what mse takes.
  perf = wdr.performance('mae', @(t, y) abs(t - y), 1, true, varargin{:});
end
