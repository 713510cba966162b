function plotvec(X, classes = 1, marker = '+')
  % plotvec(X, classes, marker = '+')
  %
  % Draw the columns of X as points, with a colour for each class number.
  %
  %   plotvec([0 1 0.5; 0 0 1], [1 2 2]);
  x = wdr.in_plane(X);
  classes = wdr.counts(classes, 'the list of classes', 0, true);
  if ~isscalar(classes)
    wdr.require_same_samples(x, classes, 'X');
  end
  colours = lines(7);
  newplot();
  for class = unique(classes)
    wdr.draw_points(x(:, classes == class & true(1, columns(x))), 'LineStyle', 'none', ...
        'Marker', marker(end), 'Color', colours(mod(class - 1, 7) + 1, :));
  end
  box('on');
end
