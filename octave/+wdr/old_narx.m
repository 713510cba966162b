function net = old_narx(given, mode)
  % newnarx and newnarxsp, in either of their forms.
  [given, delays] = wdr.take_delays(given, 2);
  net = wdr.old_layered('NARX Neural Network', false, given, {}, ...
      @(s) wdr.with_feedback(wdr.with_delays(s, delays{1}), delays{2}, mode));
end
