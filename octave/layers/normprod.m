function Z = normprod(varargin)
  % Z = normprod(W, P) is W * P, with each column divided by the sum of that column of P.
  %
  %   normprod([1 -2; 3 4], [7; 3])
  Z = wdr.weigh('normprod', '', @(W, P) (W * P) ./ merge(sum(P, 1) == 0, 1, sum(P, 1)), varargin{:});
end
