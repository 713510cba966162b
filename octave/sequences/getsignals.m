function Y = getsignals(X, which)
  % Y = getsignals(X, which) has those rows of a cell. A matrix is one signal.
  %
  %   getsignals({1, 2; 3, 4}, 2)
  Y = wdr.as_cell(X);
  Y = Y(which, :);
  if ~iscell(X) && isscalar(Y)
    Y = X;
  end
end
