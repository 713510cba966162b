function Y = gettimesteps(X, which)
  % Y = gettimesteps(X, which) has those columns of a cell. A matrix is one time step.
  %
  %   gettimesteps({1, 2, 3}, 2:3)
  Y = wdr.as_cell(X);
  Y = Y(:, which);
  if ~iscell(X) && isscalar(Y)
    Y = X;
  end
end
