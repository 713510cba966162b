function net = fitnet(hiddenSizes = 10, trainFcn = 'trainlm')
  % net = fitnet(hiddenSizes = 10, trainFcn = 'trainlm')
  %
  % A network for fitting a function: feedforwardnet under another name.
  s = wdr.layered('Function Fitting Neural Network', hiddenSizes, trainFcn);
  s.plotFcns{end + 1} = 'plotfit';
  net = network(s);
end
