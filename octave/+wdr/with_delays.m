function s = with_delays(s, delays)
  % Give a row of layers tap delays. DELAYS is a list for the input, or a cell with one for what
  % enters each layer.
  delays = wdr.as_cell(delays);
  if numel(delays) > s.numLayers
    error('widrow:error', 'there are %d lists of delays for %d layers', numel(delays), s.numLayers);
  end
  for i = 1:numel(delays)
    list = wdr.counts(delays{i}, 'the list of delays', 0, true);
    if i == 1
      s.inputWeights{1, 1}.delays = list;
    else
      s.layerWeights{i, i - 1}.delays = list;
    end
  end
  s = wdr.refresh(s);
end
