function net = cascadeforwardnet(hiddenSizes = 10, trainFcn = 'trainlm')
  % net = cascadeforwardnet(hiddenSizes = 10, trainFcn = 'trainlm')
  %
  % As feedforwardnet, but each layer reads the input and all the layers before it.
  net = network(wdr.layered('Cascade-Forward Neural Network', hiddenSizes, trainFcn, true));
end
