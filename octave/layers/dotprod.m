function Z = dotprod(varargin)
  % Z = dotprod(W, P) is W * P, the usual weight function.
  %
  %   dotprod([1 2; 3 4], [1; 1])
  Z = wdr.weigh('dotprod', '', @mtimes, varargin{:});
end
