function varargout = traincgp(varargin)
  % net.trainFcn = 'traincgp',  or  [net, tr] = traincgp(net, X, T)
  %
  % Conjugate gradients with Polak and Ribiere's directions. traincgp('defaults') gives its
  % net.trainParam.
  %
  %   x = -1:0.1:1;
  %   net = train(fitnet(3, 'traincgp'), x, x .^ 2);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('traincgp', varargin{:});
end
