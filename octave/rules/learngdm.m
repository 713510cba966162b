function varargout = learngdm(varargin)
  % [dW, LS] = learngdm(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % Gradient descent with momentum: dW is LP.mc times the last change, which LS keeps, plus (1 -
  % LP.mc) * LP.lr * gW. It reads gW (gradient), and the other arguments may be [].
  % learngdm('pdefaults') gives its LP.
  %
  %   [dW, LS] = learngdm([], [], [], [], [], [], [], [1 -2])
  [varargout{1:max(nargout, 1)}] = wdr.learn('learngdm', {'gW'}, varargin{:});
end
