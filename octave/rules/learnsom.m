function varargout = learnsom(varargin)
  % [dW, LS] = learnsom(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % The rule of a self-organising map, a sample at a time. The winner moves towards the input, and
  % its neighbours half as far. Over LP.order_steps steps the rate falls from LP.order_lr to
  % LP.tune_lr and the neighbourhood shrinks to 1; after that the neighbourhood is LP.tune_nd and
  % the rate falls slowly. It reads W (weights), P (inputs), A (outputs) and D (distances between
  % units), and the other arguments may be []. learnsom('pdefaults') gives its LP.
  %
  %   [dW, LS] = learnsom([0; 1; 2], 0.2, [], [], [1; 0; 0], [], [], [], [], dist(0:2))
  [varargout{1:max(nargout, 1)}] = wdr.learn('learnsom', {'W', 'P', 'A', 'D'}, varargin{:});
end
