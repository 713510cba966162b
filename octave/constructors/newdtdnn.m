function net = newdtdnn(varargin)
  % net = newdtdnn(P, T, hiddenSizes, delays, ...)
  % net = newdtdnn(ranges, layerSizes, delays, ...)
  %
  % A distributed-delay network. delays is a cell with a list for each layer, and the other
  % arguments are newff's.
  %
  %   net = newdtdnn([0 1], [5 1], {0:2, 0:1}, {'tansig', 'purelin'});
  place = 2 + find(cellfun('iscell', varargin(3:min(end, 4))), 1);
  if isempty(place)
    print_usage();
  end
  delays = varargin{place};
  varargin(place) = [];
  net = wdr.old_layered('Distributed Delay Neural Network', false, varargin, {}, ...
      @(s) wdr.with_delays(s, delays));
end
