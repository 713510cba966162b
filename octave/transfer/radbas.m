function A = radbas(varargin)
  % A = radbas(N) is exp(-N .^ 2).
  %
  % radbas('output') is the range of its values, radbas('active') the range of N over which it
  % changes, and radbas('dn', N) its derivative.
  A = wdr.transfer('radbas', varargin{:});
end
