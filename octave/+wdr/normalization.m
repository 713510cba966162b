function name = normalization(s)
  % How a network's performance function scales the errors.
  p = wdr.parameters(struct('normalization', 'none'), {s.performParam});
  name = p.normalization;
end
