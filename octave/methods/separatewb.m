function [b, IW, LW] = separatewb(net, wb)
  % [b, IW, LW] = separatewb(net, wb)
  %
  % Cut a vector in the order of getwb into cells shaped like net.b, net.IW and net.LW.
  s = wdr.state(net);
  wb = wdr.real_matrix(wb, 'wb');
  [present, learns] = wdr.join_weights(s);
  if numel(wb) ~= numel(present)
    error('widrow:error', 'wb has %d elements but the network learns %d', numel(wb), ...
        numel(present));
  end
  values = [s.b, s.IW, s.LW].';
  used = 0;
  for k = find(learns(:).')
    values{k}(:) = wb(used + (1:numel(values{k})));
    used += numel(values{k});
  end
  [b, IW, LW] = mat2cell(values.', s.numLayers, [1, s.numInputs, s.numLayers]){:};
end
