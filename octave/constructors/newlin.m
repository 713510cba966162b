function net = newlin(P, T, varargin)
  % net = newlin(P, T, inputDelays = 0, rate = 0.01)
  % net = newlin(ranges, units, ...)
  %
  % A linearlayer, ready to simulate, with zero weights. A matrix of inputs in place of the rate
  % stands for their maxlinlr.
  %
  %   net = newlin([-1 1], 1, 0:2, 0.05);
  if nargin < 2
    print_usage();
  end
  [delays, rate] = wdr.defaults('newlin', varargin, 0, 0.01);
  if ~isscalar(rate)
    rate = maxlinlr(rate, 'bias');
  end
  net = wdr.sized_by(linearlayer(delays, rate), P, T);
end
