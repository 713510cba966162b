function varargout = trainbfg(varargin)
  % net.trainFcn = 'trainbfg',  or  [net, tr] = trainbfg(net, X, T)
  %
  % BFGS, a quasi-Newton method that keeps a matrix with a row for each weight. It finds each step's
  % length by searchFcn. trainbfg('defaults') gives its net.trainParam.
  %
  %   x = -1:0.1:1;
  %   net = train(fitnet(3, 'trainbfg'), x, x .^ 2);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('trainbfg', varargin{:});
end
