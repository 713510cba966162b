function [x, form] = read_inputs(s, X, Ai = [], T = [])
  % A network's inputs, as flatten gives them. For a network with none, X says only how many samples
  % and steps there are: Q, {TS}, {Q TS} or an empty cell of TS columns; Ai or T may give Q.
  if s.numInputs > 0
    [x, form] = wdr.flatten(X, 'X', wdr.sizes(s.inputs));
    return
  end
  form = struct('is_cell', iscell(X), 'steps', numtimesteps(X), 'samples', numsamples(X), ...
      'sizes', zeros(0, 1));
  given = wdr.as_cell(X);
  if ~all(cellfun('isempty', given(:)))
    if numel(given) > 2 || ~all(cellfun('numel', given) == 1)
      error('widrow:error', 'X is %s, but the network has no inputs; give cell(0, steps), {samples, steps} or the number of samples', ...
          wdr.shape(X));
    end
    numbers = wdr.counts([given{:}], 'the number of samples and steps', 0, true);
    if iscell(X)
      numbers = [0, numbers](end - 1:end);
    end
    [form.samples, form.steps] = deal(numbers(1), [numbers, 1](2));
  end
  if form.samples == 0
    in_states = numsamples(Ai) / merge(iscell(Ai), 1, max(s.numLayerDelays, 1));
    form.samples = max([ceil(in_states), numsamples(T), 1]);
  end
  x = zeros(0, form.samples * form.steps);
end
