function net = newlrn(varargin)
  % net = newlrn(...)
  %
  % As newelm, but it trains by trainlm on exact derivatives through time.
  %
  %   net = newlrn({0, 1, 1}, {1, 0, 1}, 4);
  net = wdr.old_layered('Layer Recurrent Neural Network', false, varargin, {}, ...
      @(s) wdr.with_recurrence(s, 1));
end
