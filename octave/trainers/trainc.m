function varargout = trainc(varargin)
  % net.trainFcn = 'trainc',  or  [net, tr] = trainc(net, X, T)
  %
  % Each weight and bias learns by its own learnFcn after every sample, in their order.
  % trainc('defaults') gives its net.trainParam.
  %
  %   net = trainc(perceptron(), [0 0 1 1; 0 1 0 1], [0 0 0 1]);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('trainc', varargin{:});
end
