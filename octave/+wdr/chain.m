function s = chain(name, sizes, transfers, has_bias)
  % The struct of a network whose layers stand in a row from one input to one output. It scales and
  % divides nothing, and has no trainer.
  n = numel(sizes);
  s = wdr.blank('network');
  [s.name, s.numInputs, s.numLayers] = deal(name, 1, n);
  [s.adaptFcn, s.adaptParam] = wdr.function_name('adaptFcn', 'adaptwb');
  s.biasConnect = logical(has_bias(:));
  s.inputConnect = (1:n).' == 1;
  s.layerConnect = (1:n).' - (1:n) == 1;
  s.outputConnect = 1:n == n;
  layer = wdr.blank('layer');
  for i = 1:n
    [layer.size, layer.dimensions] = deal(sizes(i));
    layer.name = merge(n == 1, 'Layer', merge(i == n, 'Output', ...
        merge(n == 2, 'Hidden', sprintf('Hidden %d', i))));
    layer.transferFcn = wdr.function_name('transferFcn', transfers{i});
    s.layers{i, 1} = layer;
  end
  s = wdr.refresh(s);
end
