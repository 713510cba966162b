function net = newgrnn(P, T, spread = 1)
  % net = newgrnn(P, T, spread = 1)
  %
  % A generalised regression network. It predicts the mean of the targets T, weighted by the
  % nearness of their inputs P; the weight is a half at the distance spread.
  %
  %   net = newgrnn([1 2 3], [2 4.1 5.9]);
  %   net(1.5)
  [x, t, spread] = wdr.radial_data('newgrnn', P, T, spread);
  net = wdr.radial('Generalized Regression Neural Network', x, x, spread, t, [], 'purelin', ...
      'normprod');
end
