function varargout = traincgb(varargin)
  % net.trainFcn = 'traincgb',  or  [net, tr] = traincgb(net, X, T)
  %
  % Conjugate gradients with Powell and Beale's restarts, made when successive gradients are far
  % from orthogonal. traincgb('defaults') gives its net.trainParam.
  %
  %   x = -1:0.1:1;
  %   net = train(fitnet(3, 'traincgb'), x, x .^ 2);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('traincgb', varargin{:});
end
