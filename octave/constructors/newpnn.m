function net = newpnn(P, T, spread = 0.1)
  % net = newpnn(P, T, spread = 0.1)
  %
  % A probabilistic network. It picks the class whose samples lie most densely near the input, each
  % counting a half at the distance spread. T is as from ind2vec.
  %
  %   net = newpnn(1:7, ind2vec([1 2 3 2 2 3 1]));
  %   vec2ind(net(2.9))
  [x, t, spread] = wdr.radial_data('newpnn', P, T, spread);
  net = wdr.radial('Probabilistic Neural Network', x, x, spread, t, [], 'compet');
end
