function taps = tapdelay(X, signal, step, delays)
  % taps = tapdelay(X, signal, step, delays)
  %
  % What a weight with those delays reads of one signal at one time step: the values at
  % step - delays, one above another.
  %
  %   tapdelay({1, 2, 3, 4}, 1, 4, [0 2])
  taps = vertcat(X{signal, step - delays});
end
