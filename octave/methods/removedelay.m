function net = removedelay(net, count = 1)
  % net = removedelay(net, count = 1)
  %
  % Shorten every input delay, so that the network gives the same outputs count steps earlier.
  % preparets then gives that many more steps, whose targets are not yet known and are NaN.
  %
  %   early = removedelay(timedelaynet(1:3));
  net = wdr.shift_delays(net, -wdr.counts(count, 'the number of delays', 0));
end
