function net = loadobj(net)
  % Give a network that an earlier version saved the properties that it lacks.
  for [kind, group] = struct('inputs', 'Input', 'outputs', 'Output', 'layers', 'layer', ...
      'inputWeights', 'weight', 'layerWeights', 'weight')
    for k = find(~cellfun('isempty', net.state.(group)(:).'))
      net.state.(group){k} = wdr.parameters(wdr.blank(kind), net.state.(group)(k), true);
    end
  end
  net.state = wdr.refresh(net.state);
end
