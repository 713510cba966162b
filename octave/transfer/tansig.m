function A = tansig(varargin)
  % A = tansig(N) is the hyperbolic tangent of each element.
  %
  % tansig('output') is the range of its values, tansig('active') the range of N over which it
  % changes, and tansig('dn', N) its derivative.
  A = wdr.transfer('tansig', varargin{:});
end
