function varargout = learnos(varargin)
  % [dW, LS] = learnos(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % The outstar rule: each input's weights move towards the outputs, by LP.lr times that input. It
  % reads W (weights), P (inputs) and A (outputs), and the other arguments may be [].
  % learnos('pdefaults') gives its LP.
  %
  %   dW = learnos([1; 1], 1, [], [], [1; 2])
  [varargout{1:max(nargout, 1)}] = wdr.learn('learnos', {'W', 'P', 'A'}, varargin{:});
end
