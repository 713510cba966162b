function x = in_plane(x)
  % Points of two or three dimensions, from the first rows of X.
  x = wdr.flatten(x, 'the points');
  x = [x(1:min(end, 3), :); zeros(rows(x) < 2, columns(x))];
end
