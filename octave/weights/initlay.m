function net = initlay(net)
  % net = initlay(net) gives each layer new weights by its own initFcn. It is what init calls.
  %
  %   net = initlay(newff([-1 1], [3 1]));
  s = wdr.state(net);
  net = network(wdr.draw_weights(s, cellfun(@(layer) layer.initFcn, s.layers, ...
      'UniformOutput', false)));
end
