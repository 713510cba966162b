function net = perceptron(varargin)
  % net = perceptron(transferFcn = 'hardlim', learnFcn = 'learnp')
  %
  % One layer of threshold units. Training ends when it makes no mistakes, which it reaches only if
  % a straight boundary can part the classes.
  %
  %   net = train(perceptron(), [0 0 1 1; 0 1 0 1], [0 1 1 1]);
  [transferFcn, learnFcn] = wdr.defaults('perceptron', varargin, 'hardlim', 'learnp');
  net = wdr.one_layer('Perceptron', 0, transferFcn, true, 'trainc', learnFcn, 'initzero');
  net.performFcn = 'mae';
end
