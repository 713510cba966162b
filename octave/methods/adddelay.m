function net = adddelay(net, count = 1)
  % net = adddelay(net, count = 1)
  %
  % Lengthen every input delay, so that the network gives the same outputs count steps later.
  %
  %   late = adddelay(timedelaynet(0:2));
  net = wdr.shift_delays(net, wdr.counts(count, 'the number of delays', 0));
end
