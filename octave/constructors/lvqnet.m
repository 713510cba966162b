function net = lvqnet(varargin)
  % net = lvqnet(hiddenSize = 10, rate = 0.01, learnFcn = 'learnlv1')
  %
  % A classifier by learning vector quantisation. Each hidden unit is a prototype of one class, and
  % a sample gets the class of the nearest. Its targets are as from ind2vec. 'learnlv2' refines a
  % network that 'learnlv1' has trained.
  %
  %   x = [-3 -2 -2 0 0 2 2 3; 0 1 -1 2 -2 1 -1 0];
  %   net = lvqnet(4, 0.1);
  %   net.trainParam.epochs = 50;
  %   net = train(net, x, ind2vec([1 1 1 2 2 1 1 1]));
  [units, rate, learnFcn] = wdr.defaults('lvqnet', varargin, 10, 0.01, 'learnlv1');
  net = network(wdr.chain('Learning Vector Quantization', [wdr.counts(units, 'hiddenSize', 1), 0], ...
      {'compet', 'purelin'}, [false false]));
  net.trainFcn = 'trainr';
  net.inputWeights{1}.weightFcn = 'negdist';
  net.inputWeights{1}.initFcn = 'midpoint';
  net.inputWeights{1}.learnFcn = learnFcn;
  net.inputWeights{1}.learnParam.lr = rate;
  net.layerWeights{2, 1}.initFcn = 'initlvq';
  net.layerWeights{2, 1}.learn = false;
  net.plotFcns = {'plotperform', 'plottrainstate', 'plotconfusion', 'plotroc'};
end
