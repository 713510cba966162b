function varargout = learnhd(varargin)
  % [dW, LS] = learnhd(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % Hebb's rule with decay: dW = LP.lr * A * P' - LP.dr * W. It reads W (weights), P (inputs) and A
  % (outputs), and the other arguments may be []. learnhd('pdefaults') gives its LP.
  %
  %   dW = learnhd([1 1], [1; 2], [], [], 3)
  [varargout{1:max(nargout, 1)}] = wdr.learn('learnhd', {'W', 'P', 'A'}, varargin{:});
end
