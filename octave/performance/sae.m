function perf = sae(varargin)
  % perf = sae(net, T, Y, ...) is the sum of the absolute errors. It takes what mse takes.
  perf = wdr.performance('sae', @(t, y) abs(t - y), 1, false, varargin{:});
end
