function Y = combvec(varargin)
  % Y = combvec(X1, X2, ...)
  %
  % Every combination of a column of X1, one of X2 and so on, stacked. X1's changes fastest.
  %
  %   combvec([1 2 3], [10 20])
  Y = zeros(0, nargin > 0);
  for given = varargin
    x = wdr.real_matrix(given{1}, 'X');
    Y = [repmat(Y, 1, columns(x)); kron(x, ones(1, columns(Y)))];
  end
end
