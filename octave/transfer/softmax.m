function A = softmax(varargin)
  % A = softmax(N) is exp(N), with each column scaled to sum to 1.
  %
  % softmax('output') is the range of its values, softmax('active') the range of N over which it
  % changes, and softmax('dn', N) its derivative.
  A = wdr.transfer('softmax', varargin{:});
end
