function varargout = trainbuwb(varargin)
  % net.trainFcn = 'trainbuwb',  or  [net, tr] = trainbuwb(net, X)
  %
  % The older name of trainbu. trainbuwb('defaults') gives its net.trainParam.
  %
  %   net = trainbuwb(selforgmap(3), rand(1, 30));
  [varargout{1:max(nargout, 1)}] = wdr.train_by('trainbuwb', varargin{:});
end
