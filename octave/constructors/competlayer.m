function net = competlayer(varargin)
  % net = competlayer(classes = 5, rate = 0.01, conscienceRate = 0.001)
  %
  % A layer whose units compete for each sample. The winner moves towards it, and a bias favours
  % units that seldom win, so the units settle on clusters. It trains without targets.
  %
  %   x = [randn(2, 20) - 4, randn(2, 20) + 4];
  %   net = competlayer(2);
  %   net.trainParam.epochs = 20;
  %   net = train(net, x);
  %   clusters = vec2ind(net(x));
  [units, rate, conscience] = wdr.defaults('competlayer', varargin, 5, 0.01, 0.001);
  net = wdr.one_layer('Competitive Neural Network', wdr.counts(units, 'the number of classes', 1), ...
      'compet', true, 'trainru', 'learnk', 'midpoint');
  net.inputWeights{1}.weightFcn = 'negdist';
  net.inputWeights{1}.learnParam.lr = rate;
  net.biases{1}.initFcn = 'initcon';
  net.biases{1}.learnFcn = 'learncon';
  net.biases{1}.learnParam.lr = conscience;
  net.plotFcns = {};
  net = init(net);
end
