function varargout = trainru(varargin)
  % net.trainFcn = 'trainru',  or  [net, tr] = trainru(net, X)
  %
  % trainr without targets, for competitive layers. trainru('defaults') gives its net.trainParam.
  %
  %   net = trainru(competlayer(2), [0 0.1 5 5.1]);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('trainru', varargin{:});
end
