function Y = getsamples(X, which)
  % Y = getsamples(X, which) has those columns of a matrix, or of each matrix of a cell.
  %
  %   getsamples({[1 2], [3 4]}, 2)
  Y = wdr.each(@(x) x(:, which), X);
end
