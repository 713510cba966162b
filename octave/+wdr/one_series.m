function x = one_series(X, what, element, sample)
  % One element of one sample over time. The columns of a matrix count as its steps.
  [x, form] = wdr.flatten(X, what);
  samples = merge(form.steps > 1, form.samples, 1);
  if wdr.counts(element, 'the index', 1) > rows(x) || wdr.counts(sample, 'the index', 1) > samples
    error('widrow:error', '%s has %d elements and %d samples, so no element %d of sample %d', ...
        what, rows(x), samples, element, sample);
  end
  x = x(element, sample:samples:end);
end
