function varargout = learnlv1(varargin)
  % [dW, LS] = learnlv1(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % LVQ1: the winner moves LP.lr of the way towards the input if its class is right, and away if
  % not. gA is -1 at the units of a class that was wrongly chosen, and 1 at those of one that was
  % missed. It reads W (weights), P (inputs), A (outputs) and gA, and the other arguments may be [].
  % learnlv1('pdefaults') gives its LP.
  %
  %   dW = learnlv1([0; 1], 0.4, [], [], [1; 0], [], [], [], [-1; 1])
  [varargout{1:max(nargout, 1)}] = wdr.learn('learnlv1', {'W', 'P', 'A', 'gA'}, varargin{:});
end
