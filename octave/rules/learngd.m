function varargout = learngd(varargin)
  % [dW, LS] = learngd(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % Gradient descent: dW = LP.lr * gW, where gW points downhill. It reads gW (gradient), and the
  % other arguments may be []. learngd('pdefaults') gives its LP.
  %
  %   dW = learngd([], [], [], [], [], [], [], [1 -2])
  [varargout{1:max(nargout, 1)}] = wdr.learn('learngd', {'gW'}, varargin{:});
end
