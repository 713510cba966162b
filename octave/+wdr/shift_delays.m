function net = shift_delays(net, count)
  % Lengthen every input delay by COUNT, which makes the outputs that many steps later.
  s = wdr.state(net);
  for k = find(s.inputConnect(:).')
    delays = s.inputWeights{k}.delays;
    if any(delays + count < 0)
      error('widrow:error', 'the input delays %s cannot be shortened by %d', mat2str(delays), -count);
    end
    s.inputWeights{k}.delays += count;
  end
  for i = find(s.outputConnect)
    s.outputs{i}.feedbackDelay -= count;
  end
  net = network(wdr.refresh(s));
end
