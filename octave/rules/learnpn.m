function varargout = learnpn(varargin)
  % [dW, LS] = learnpn(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % The perceptron rule with each sample p divided by sqrt(1 + p' * p), so that a long one does not
  % outweigh the rest. It reads P (inputs) and E (errors), and the other arguments may be [].
  %
  %   dW = learnpn([], [2; 2], [], [], [], [], 1)
  [varargout{1:max(nargout, 1)}] = wdr.learn('learnpn', {'P', 'E'}, varargin{:});
end
