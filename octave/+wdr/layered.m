function s = layered(name, hidden, trainFcn, is_cascade = false)
  % The struct of a network with tansig hidden layers of the given sizes and a linear output layer.
  sizes = [wdr.counts(hidden, 'the list of hidden sizes', 1, true), 0];
  n = numel(sizes);
  s = wdr.blank('network');
  [s.name, s.numInputs, s.numLayers, s.adaptFcn] = deal(name, 1, n, 'adaptwb');
  s.biasConnect = true(n, 1);
  s.inputConnect = (1:n).' == 1 | is_cascade;
  below = (1:n).' - (1:n);
  s.layerConnect = below == 1 | (is_cascade & below > 0);
  s.outputConnect = 1:n == n;
  s.plotFcns = {'plotperform', 'plottrainstate', 'ploterrhist', 'plotregression'};
  [s.trainFcn, s.trainParam] = wdr.function_name('trainFcn', trainFcn);
  [s.divideFcn, s.divideParam] = wdr.function_name('divideFcn', 'dividerand');

  layer = setfield(wdr.blank('layer'), 'initFcn', 'initnw');
  for i = 1:n
    [layer.size, layer.dimensions] = deal(sizes(i));
    layer.name = merge(i == n, 'Output', merge(n == 2, 'Hidden', sprintf('Hidden %d', i)));
    layer.transferFcn = merge(i == n, 'purelin', 'tansig');
    s.layers{i, 1} = layer;
  end
  s.inputs{1} = wdr.blank('Input');
  s.inputs{1}.processFcns = {'removeconstantrows', 'mapminmax'};
  s.inputs{1}.processParams = {wdr.catalogue('processFcns', 'removeconstantrows'), ...
      wdr.catalogue('processFcns', 'mapminmax')};
  s.outputs{1, n} = wdr.blank('Output');
  [s.outputs{n}.processFcns, s.outputs{n}.processParams] = deal(s.inputs{1}.processFcns, ...
      s.inputs{1}.processParams);
  s = wdr.with_learning(wdr.refresh(s), 'learngdm');
end
