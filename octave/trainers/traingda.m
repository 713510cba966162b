function varargout = traingda(varargin)
  % net.trainFcn = 'traingda',  or  [net, tr] = traingda(net, X, T)
  %
  % Gradient descent with an adaptive rate. lr grows by lr_inc after a step that lowers the error. A
  % step that raises it by over max_perf_inc is undone, and lr shrinks by lr_dec.
  % traingda('defaults') gives its net.trainParam.
  %
  %   x = -1:0.1:1;
  %   net = train(fitnet(3, 'traingda'), x, x .^ 2);
  [varargout{1:max(nargout, 1)}] = wdr.train_by('traingda', varargin{:});
end
