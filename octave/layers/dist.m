function Z = dist(varargin)
  % Z = dist(W, P),  D = dist(positions)
  %
  % The Euclidean distance from each row of W to each column of P, or between each two columns of
  % positions.
  %
  %   dist([0 0; 1 1], [3; 4])
  Z = wdr.weigh('dist', 'euclidean', @(W, P) __widrow__('distances', 'euclidean', W.', P), ...
      varargin{:});
end
