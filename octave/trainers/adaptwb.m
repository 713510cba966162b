function varargout = adaptwb(net, varargin)
  % net.adaptFcn = 'adaptwb',  or  [net, Y, E] = adaptwb(net, X, T)
  %
  % What adapt does: each weight and bias learns by its own learnFcn, once a time step.
  %
  %   net = adaptwb(perceptron(), {[0; 1], [1; 1]}, {0, 1});
  if ischar(net)
    varargout = {wdr.inquire('adaptFcn', 'adaptwb', net)};
  else
    [varargout{1:max(nargout, 1)}] = adapt(net, varargin{:});
  end
end
