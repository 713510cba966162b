function [centre, count] = known_mean(x)
  % The mean of each row's known elements, and their number. A row with none has the mean 0.
  known = ~isnan(x);
  x(~known) = 0;
  count = sum(known, 2);
  centre = sum(x, 2) ./ max(count, 1);
end
