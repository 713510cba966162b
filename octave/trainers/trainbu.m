function varargout = trainbu(varargin)
  % net.trainFcn = 'trainbu',  or  [net, tr] = trainbu(net, X)
  %
  % trainb without targets, for self-organising maps. trainbu('defaults') gives its net.trainParam.
  %
  %   net = trainbu(selforgmap(3), rand(1, 30));
  [varargout{1:max(nargout, 1)}] = wdr.train_by('trainbu', varargin{:});
end
