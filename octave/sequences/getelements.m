function Y = getelements(X, which)
  % Y = getelements(X, which) has those rows of a matrix, or of each matrix of a cell.
  %
  %   getelements({[1; 2], [3; 4]}, 2)
  Y = wdr.each(@(x) x(which, :), X);
end
