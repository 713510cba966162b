function s = with_feedback(s, delays, mode)
  % Feed the last layer's output back to the first layer, in the mode 'open' or 'closed'.
  last = s.numLayers;
  s.outputs{last}.name = 'y';
  s = wdr.set_feedback(s, last, 'open');
  s.inputConnect(1, end) = true;
  s = wdr.refresh(s);
  s.inputWeights{1, end}.delays = wdr.counts(delays, 'the list of feedback delays', 0, true);
  s = wdr.set_feedback(wdr.refresh(s), last, validatestring(mode, {'open', 'closed'}, 'network', ...
      'the feedback mode'));
end
