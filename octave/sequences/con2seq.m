function S = con2seq(C, steps = [])
  % S = con2seq(C, steps)
  %
  % Turn the columns of a matrix into the time steps of a cell. C may also be a column of matrices,
  % one for each signal. If steps is given, the columns are cut into that many equal groups.
  %
  %   S = con2seq([1 2 3; 4 5 6])
  [x, form] = wdr.flatten(C, 'C');
  form.is_cell = true;
  form.steps = wdr.counts([steps, columns(x)](1), 'the number of steps', 0);
  form.samples = max(floor(columns(x) / max(form.steps, 1)), 1);
  if form.samples * form.steps ~= columns(x)
    error('widrow:error', 'con2seq: C is %s, and its columns do not make %d equal steps', ...
        wdr.shape(x), form.steps);
  end
  S = wdr.unflatten(x, form, form.sizes);
end
