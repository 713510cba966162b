function Z = negdist(varargin)
  % Z = negdist(W, P) is -dist(W, P), so that the nearest row of W gives the greatest value.
  %
  %   compet(negdist([0 0; 1 1], [3; 4]))
  if nargin == 1 && ~ischar(varargin{1})
    Z = -dist(varargin{1});
  else
    Z = wdr.weigh('negdist', '', @(W, P) -dist(W, P), varargin{:});
  end
end
