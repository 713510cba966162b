function net = newfftd(varargin)
  % net = newfftd(P, T, inputDelays, hiddenSizes, ...)
  % net = newfftd(ranges, inputDelays, layerSizes, ...)
  %
  % A time-delay network. The other arguments are newff's.
  %
  %   net = newfftd([0 1], 0:1, [5 1], {'tansig', 'purelin'});
  [given, delays] = wdr.take_delays(varargin, 1);
  net = wdr.old_layered('Time Delay Neural Network', false, given, {}, ...
      @(s) wdr.with_delays(s, delays));
end
