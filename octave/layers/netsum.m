function N = netsum(varargin)
  % N = netsum({Z1, Z2, ...}),  or netsum(Z1, Z2, ...)
  %
  % The sum of a layer's weighted inputs and its bias: the usual net input.
  %
  %   netsum({[1 2; 3 4], [10; 20]})
  N = wdr.net_input('netsum', @plus, varargin{:});
end
