function varargout = traingd(varargin)
  % net.trainFcn = 'traingd',  or  [net, tr] = traingd(net, X, T)
  %
  % Gradient descent on all the samples at once: each epoch moves the weights by -lr times the
  % gradient. traingd('defaults') gives its net.trainParam.
  %
  %   x = -1:0.1:1;
  %   net = train(fitnet(3, 'traingd'), x, x .^ 2);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('traingd', varargin{:});
end
