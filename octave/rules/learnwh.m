function varargout = learnwh(varargin)
  % [dW, LS] = learnwh(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % Widrow and Hoff's least-mean-squares rule: dW = LP.lr * E * P'. It reads P (inputs) and E
  % (errors), and the other arguments may be []. learnwh('pdefaults') gives its LP.
  %
  %   dW = learnwh([], [1; 2], [], [], [], [], 3, [], [], [], struct('lr', 0.1))
  [varargout{1:max(nargout, 1)}] = wdr.learn('learnwh', {'P', 'E'}, varargin{:});
end
