function net = newfit(varargin)
  % net = newfit(P, T, hiddenSizes, ...)
  %
  % A network for fitting a function, from the arguments that newff takes.
  net = wdr.old_layered('Function Fitting Neural Network', false, varargin);
end
