function varargout = learnk(varargin)
  % [dW, LS] = learnk(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % Kohonen's rule: each unit whose output is not 0 moves towards the input, by LP.lr of the way. It
  % reads W (weights), P (inputs) and A (outputs), and the other arguments may be [].
  % learnk('pdefaults') gives its LP.
  %
  %   dW = learnk([0 0; 1 1], [1; 2], [], [], [0; 1])
  [varargout{1:max(nargout, 1)}] = wdr.learn('learnk', {'W', 'P', 'A'}, varargin{:});
end
