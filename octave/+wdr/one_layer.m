function net = one_layer(name, units, transferFcn, has_bias, trainFcn, learnFcn, initFcn)
  % A network of one layer that learns by a rule.
  s = wdr.with_learning(wdr.chain(name, units, {transferFcn}, has_bias), learnFcn);
  [s.trainFcn, s.trainParam] = wdr.function_name('trainFcn', trainFcn);
  s.inputWeights{1}.initFcn = initFcn;
  if has_bias
    s.biases{1}.initFcn = 'initzero';
  end
  s.plotFcns = {'plotperform', 'plottrainstate'};
  net = network(s);
end
