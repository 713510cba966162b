function A = poslin(varargin)
  % A = poslin(N) is max(N, 0).
  %
  % poslin('output') is the range of its values, poslin('active') the range of N over which it
  % changes, and poslin('dn', N) its derivative.
  A = wdr.transfer('poslin', varargin{:});
end
