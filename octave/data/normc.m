function Y = normc(X)
  % Y = normc(X) scales each column to length 1. A column of zeros gets equal elements.
  %
  %   normc([3 1; 4 0])
  Y = wdr.each(@unit_columns, X);
end

function x = unit_columns(x)
  x = wdr.real_matrix(x, 'X');
  x(:, all(x == 0, 1)) = 1;
  x ./= norm(x, 2, 'columns');
end
