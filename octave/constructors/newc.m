function net = newc(P, varargin)
  % net = newc(P or ranges, classes = 5, rate = 0.01, conscienceRate = 0.001)
  %
  % A competlayer, ready to simulate, with every unit at the middle of the inputs' ranges.
  %
  %   net = newc([0 1; 0 1], 2);
  if nargin < 1
    print_usage();
  end
  net = configure(competlayer(varargin{:}), P);
end
