function Z = mandist(varargin)
  % Z = mandist(W, P),  D = mandist(positions)
  %
  % As dist, but the sum of the absolute differences.
  %
  %   mandist([0 0; 1 1], [3; 4])
  Z = wdr.weigh('mandist', 'manhattan', @(W, P) __widrow__('distances', 'manhattan', W.', P), ...
      varargin{:});
end
