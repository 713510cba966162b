function varargout = traingdm(varargin)
  % net.trainFcn = 'traingdm',  or  [net, tr] = traingdm(net, X, T)
  %
  % Gradient descent with momentum: each step is mc times the last, minus lr * (1 - mc) times the
  % gradient. traingdm('defaults') gives its net.trainParam.
  %
  %   x = -1:0.1:1;
  %   net = train(fitnet(3, 'traingdm'), x, x .^ 2);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('traingdm', varargin{:});
end
