function A = satlins(varargin)
  % A = satlins(N) is N clipped to [-1, 1].
  %
  % satlins('output') is the range of its values, satlins('active') the range of N over which it
  % changes, and satlins('dn', N) its derivative.
  A = wdr.transfer('satlins', varargin{:});
end
