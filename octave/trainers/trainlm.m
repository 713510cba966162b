function varargout = trainlm(varargin)
  % net.trainFcn = 'trainlm',  or  [net, tr] = trainlm(net, X, T)
  %
  % Levenberg-Marquardt, the fastest way to train up to a few thousand weights. The damping starts
  % at mu, is multiplied by mu_inc until a step lowers the error, and then by mu_dec.
  % trainlm('defaults') gives its net.trainParam.
  [varargout{1:max(nargout, 1)}] = wdr.train_by('trainlm', varargin{:});
end
