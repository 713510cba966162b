function varargout = trainoss(varargin)
  % net.trainFcn = 'trainoss',  or  [net, tr] = trainoss(net, X, T)
  %
  % The one-step secant method: BFGS from the last step alone, with no matrix to keep.
  % trainoss('defaults') gives its net.trainParam.
  %
  %   x = -1:0.1:1;
  %   net = train(fitnet(3, 'trainoss'), x, x .^ 2);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('trainoss', varargin{:});
end
