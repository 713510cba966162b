function A = hardlims(varargin)
  % A = hardlims(N) is 1 where N >= 0, and -1 elsewhere.
  %
  % hardlims('output') is the range of its values, hardlims('active') the range of N over which it
  % changes, and hardlims('dn', N) its derivative.
  A = wdr.transfer('hardlims', varargin{:});
end
