function varargout = trains(varargin)
  % net.trainFcn = 'trains',  or  [net, tr] = trains(net, X, T)
  %
  % Each weight and bias learns by its own learnFcn after every time step, as in adapt. It runs
  % through the sequence epochs * passes times. trains('defaults') gives its net.trainParam.
  %
  %   net = trains(linearlayer(0:1), {1, 2, 3}, {2, 4, 6});
  [varargout{1:max(nargout, 1)}] = wdr.train_by('trains', varargin{:});
end
