function varargout = learnp(varargin)
  % [dW, LS] = learnp(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % The perceptron rule: dW = E * P'. It reads P (inputs) and E (errors), and the other arguments
  % may be [].
  %
  %   dW = learnp([], [1; 2], [], [], [], [], 1)
  [varargout{1:max(nargout, 1)}] = wdr.learn('learnp', {'P', 'E'}, varargin{:});
end
