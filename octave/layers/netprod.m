function N = netprod(varargin)
  % N = netprod({Z1, Z2, ...}),  or netprod(Z1, Z2, ...)
  %
  % The product, element by element, of a layer's weighted inputs and its bias.
  %
  %   netprod({[1 2; 3 4], [10; 20]})
  N = wdr.net_input('netprod', @times, varargin{:});
end
