function Y = normr(X)
  % Y = normr(X) scales each row to length 1. A row of zeros gets equal elements.
  %
  %   normr([3 4; 1 0])
  Y = wdr.each(@(x) normc(x.').', X);
end
