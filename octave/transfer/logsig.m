function A = logsig(varargin)
  % A = logsig(N) is 1 ./ (1 + exp(-N)).
  %
  % logsig('output') is the range of its values, logsig('active') the range of N over which it
  % changes, and logsig('dn', N) its derivative.
  A = wdr.transfer('logsig', varargin{:});
end
