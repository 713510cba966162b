function net = newp(P, T, varargin)
  % net = newp(P, T, transferFcn = 'hardlim', learnFcn = 'learnp')
  % net = newp(ranges, units, ...)
  %
  % A perceptron, ready to simulate, with zero weights.
  %
  %   net = newp([0 1; 0 1], 1);
  %   net = train(net, [0 0 1 1; 0 1 0 1], [0 0 0 1]);
  if nargin < 2
    print_usage();
  end
  net = wdr.sized_by(perceptron(varargin{:}), P, T);
end
