function plotpv(P, T, limits = [])
  % plotpv(P, T, limits)
  %
  % Draw a perceptron's inputs P, of up to three rows, with a marker for each class of the targets
  % T: a circle for 0 and a plus for 1. limits are as for axis. See plotpc.
  %
  %   plotpv([0 0 1 1; 0 1 0 1], [0 0 0 1]);
  [x, t] = deal(wdr.in_plane(P), wdr.flatten(T, 'T'));
  wdr.require_same_samples(x, t, 'P');
  classes = 2 .^ (rows(t) - 1:-1:0) * (t > 0);
  markers = 'o+*xsd^v';
  colours = lines(7);
  newplot();
  for class = unique(classes)
    wdr.draw_points(x(:, classes == class), 'LineStyle', 'none', 'MarkerSize', 8, 'LineWidth', 2, ...
        'Marker', markers(mod(class, 8) + 1), 'Color', colours(mod(class, 7) + 1, :));
  end
  axis(merge(isempty(limits), wdr.padded_limits(x), limits));
  box('on');
  title('Vectors to be classified');
  xlabel('P(1)');
  ylabel('P(2)');
end
