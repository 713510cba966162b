function varargout = learnlv2(varargin)
  % [dW, LS] = learnlv2(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % LVQ2: if the nearest unit's class is wrong, the next one's is right, and the input lies within
  % LP.window of midway between them, the first moves away and the second towards it. gA is as for
  % learnlv1. It reads W (weights), P (inputs), A (outputs) and gA, and the other arguments may be
  % []. learnlv2('pdefaults') gives its LP.
  %
  %   dW = learnlv2([0; 1], 0.45, [], [], [1; 0], [], [], [], [-1; 1])
  [varargout{1:max(nargout, 1)}] = wdr.learn('learnlv2', {'W', 'P', 'A', 'gA'}, varargin{:});
end
