function varargout = trainr(varargin)
  % net.trainFcn = 'trainr',  or  [net, tr] = trainr(net, X, T)
  %
  % Each weight and bias learns by its own learnFcn after every sample, in a new random order each
  % epoch. trainr('defaults') gives its net.trainParam.
  %
  %   net = trainr(perceptron(), [0 0 1 1; 0 1 0 1], [0 0 0 1]);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('trainr', varargin{:});
end
