function varargout = traincgf(varargin)
  % net.trainFcn = 'traincgf',  or  [net, tr] = traincgf(net, X, T)
  %
  % Conjugate gradients with Fletcher and Reeves's directions. traincgf('defaults') gives its
  % net.trainParam.
  %
  %   x = -1:0.1:1;
  %   net = train(fitnet(3, 'traincgf'), x, x .^ 2);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('traincgf', varargin{:});
end
