function perf = sse(varargin)
  % perf = sse(net, T, Y, ...) is the sum of the squared errors. It takes what mse takes.
  perf = wdr.performance('sse', @(t, y) (t - y) .^ 2, 2, false, varargin{:});
end
