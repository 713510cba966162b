function net = newnarx(varargin)
  % net = newnarx(P, T, inputDelays, outputDelays, hiddenSizes, ...)
  % net = newnarx(ranges, inputDelays, outputDelays, layerSizes, ...)
  %
  % A NARX network that reads its own outputs. The other arguments are newff's.
  %
  %   net = newnarx([0 1], 0:1, 1:2, [5 1], {'tansig', 'purelin'});
  net = wdr.old_narx(varargin, 'closed');
end
