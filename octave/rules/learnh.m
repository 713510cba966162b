function varargout = learnh(varargin)
  % [dW, LS] = learnh(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)
  %
  % Hebb's rule: dW = LP.lr * A * P'. It reads P (inputs) and A (outputs), and the other arguments
  % may be []. learnh('pdefaults') gives its LP.
  %
  %   dW = learnh([], [1; 2], [], [], 3, [], [], [], [], [], struct('lr', 0.1))
  [varargout{1:max(nargout, 1)}] = wdr.learn('learnh', {'P', 'A'}, varargin{:});
end
