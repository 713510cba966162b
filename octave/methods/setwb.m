function net = setwb(net, wb)
  % net = setwb(net, wb)
  %
  % Set the weights and biases from one vector, in the order of getwb.
  s = wdr.state(net);
  [s.b, s.IW, s.LW] = separatewb(net, wb);
  net = network(s);
end
