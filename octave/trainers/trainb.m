function varargout = trainb(varargin)
  % net.trainFcn = 'trainb',  or  [net, tr] = trainb(net, X, T)
  %
  % Each weight and bias learns by its own learnFcn. The changes are summed over all the samples and
  % time steps, and made once an epoch. trainb('defaults') gives its net.trainParam.
  %
  %   net = trainb(linearlayer(), [1 2 3], [2 4 6]);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('trainb', varargin{:});
end
