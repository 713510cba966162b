function varargout = learncon(varargin)
  % [dW, LS] = learncon(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % The conscience rule, for the bias W of a competitive layer. A unit's bias is e divided by its
  % share of the wins, which follows A at the rate LP.lr. It reads W (weights) and A (outputs), and
  % the other arguments may be []. learncon('pdefaults') gives its LP.
  %
  %   db = learncon(initcon(2), [], [], [], [0; 1])
  [varargout{1:max(nargout, 1)}] = wdr.learn('learncon', {'W', 'A'}, varargin{:});
end
