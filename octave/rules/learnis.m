function varargout = learnis(varargin)
  % [dW, LS] = learnis(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % The instar rule: each unit's weights move towards the input, by LP.lr times the unit's output.
  % It reads W (weights), P (inputs) and A (outputs), and the other arguments may be [].
  % learnis('pdefaults') gives its LP.
  %
  %   dW = learnis([1 1], [1; 2], [], [], 1)
  [varargout{1:max(nargout, 1)}] = wdr.learn('learnis', {'W', 'P', 'A'}, varargin{:});
end
