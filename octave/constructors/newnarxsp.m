function net = newnarxsp(varargin)
  % net = newnarxsp(P, T, inputDelays, outputDelays, hiddenSizes, ...)
  % net = newnarxsp({ranges, outputRanges}, inputDelays, outputDelays, layerSizes, ...)
  %
  % A series-parallel NARX network, whose second input is the measured output. The other arguments
  % are newff's. sp2narx closes its loop.
  %
  %   net = newnarxsp({[0 1], [-1 1]}, 1:2, 1:2, [5 1], {'tansig', 'purelin'});
  net = wdr.old_narx(varargin, 'open');
end
