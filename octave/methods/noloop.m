function net = noloop(net)
  % net = noloop(net)
  %
  % Remove all feedback from a network's outputs, open or closed, with its weights.
  %
  %   net = noloop(narxnet());
  net = wdr.switch_loops('open', 'none', openloop(net));
end
