function net = newcf(varargin)
  % net = newcf(...)
  %
  % A cascade-forward network, from the arguments that newff takes.
  net = wdr.old_layered('Custom Neural Network', true, varargin);
end
