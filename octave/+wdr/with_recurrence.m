function s = with_recurrence(s, delays, derivFcn = 'defaultderiv')
  % Let each hidden layer read its own past.
  s.layerConnect |= diag(~s.outputConnect);
  s.derivFcn = derivFcn;
  s = wdr.refresh(s);
  for i = find(~s.outputConnect)
    s.layerWeights{i, i}.delays = wdr.counts(delays, 'the list of layer delays', 1, true);
  end
  s = wdr.refresh(s);
end
