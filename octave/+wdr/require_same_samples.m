function require_same_samples(x, t, what)
  % An error unless the matrix of inputs, called WHAT, and that of targets have the same columns.
  if columns(x) ~= columns(t)
    error('widrow:error', '%s is %s and T is %s, but they must have the same columns, one for each sample%s', ...
        what, wdr.shape(x), wdr.shape(t), merge(any(rows(x) == size(t)) || columns(x) == rows(t), ...
        '; transpose one or both', ''));
  end
end
