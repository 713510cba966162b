function X = nndata(elements, samples, steps, value)
  % X = nndata(elements, samples, steps, value)
  %
  % Make data: a cell with a row for each of elements, a column for each step, and matrices with a
  % column for each sample. They are random on [-1, 1] unless a value is given. Without steps, the
  % result is a matrix.
  %
  %   X = nndata([2; 3], 4, 5);
  if nargin < 2
    print_usage();
  end
  elements = wdr.counts(elements, 'the number of elements', 0, true);
  form = struct('is_cell', nargin > 2 || ~isscalar(elements), 'steps', 1, ...
      'samples', wdr.counts(samples, 'the number of samples', 0));
  if nargin > 2
    form.steps = wdr.counts(steps, 'the number of steps', 0);
  end
  if nargin > 3
    x = value + zeros(sum(elements), form.samples * form.steps);
  else
    x = rands(sum(elements), form.samples * form.steps);
  end
  X = wdr.unflatten(x, form, elements);
end
