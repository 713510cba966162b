function varargout = openloop(varargin)
  % [net, Xi, Ai] = openloop(net, Xi, Ai)
  %
  % Undo closeloop: each closed feedback loop is cut, and becomes the network's last input.
  %
  %   net = openloop(narxnet(1:2, 1:2, 5, 'closed'));
  [varargout{1:max(nargout, 1)}] = wdr.switch_loops('closed', 'open', varargin{:});
end
