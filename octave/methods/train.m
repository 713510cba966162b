function [net, tr, Y, E, Xf, Af] = train(net, X, T, varargin)
  % [net, tr] = train(net, X, T)
  % [net, tr, Y, E] = train(net, X, T, Xi, Ai, EW)
  %
  % Train a network on inputs X and targets T, which have a column for each sample, by net.trainFcn
  % with net.trainParam. A new network is configured first; a trained one goes on from its weights.
  % NaN marks a missing value, and EW weights the errors. tr records the division of the samples,
  % each epoch's performance, and why training stopped. Ctrl-C leaves net as it was.
  %
  %   x = -1:0.05:1;
  %   [net, tr] = train(fitnet(5), x, sin(3 * x));
  if nargin < 3
    error('widrow:error', 'train needs a network, inputs and targets: train(net, X, T)');
  end
  s = wdr.state(net);
  given = [wdr.split_options(varargin), {[], [], [], []}];
  [x, form] = wdr.flatten(X, 'X', wdr.sizes(s.inputs));
  [t, target_form] = wdr.flatten(T, 'T', wdr.sizes(s.outputs));
  if form.samples ~= target_form.samples || form.steps ~= target_form.steps
    error('widrow:error', 'X is %s and T is %s, but they must have the same columns, one for each sample%s', ...
          wdr.shape(X), wdr.shape(T), merge(any(rows(x) == size(t)) || ...
          columns(x) == rows(t), '; transpose one or both', ''));
  end
  if columns(x) == 1 && rows(x) > 1 && rows(x) == rows(t) && ~isconfigured(net)
    warning('widrow:oneSample', 'X and T are one sample of %d elements; if they are %d samples, transpose them', rows(x), rows(x));
  end
  s = wdr.state(made_ready(net, s, X, T, rows(x), rows(t)));

  if isstruct(given{3}) || isstruct(given{4})
    [all_x, t, sets] = with_held_sets(x, t, given{3:4});
    target_form = nthargout(2, @wdr.flatten, t, 'T');
    given{3} = [];
  else
    all_x = x;
    sets = wdr.division(s, form);
  end
  weights = wdr.error_weights(given{3}, t, target_form, wdr.normalization(s));
  [s, record] = __widrow__('train', s, all_x, t, weights, sets.columns);
  net = network(s);
  if nargout > 1
    tr = training_record(s, record, sets, t, target_form);
  end
  if nargout > 2
    [Y, Xf, Af, E] = sim(net, X, given{1:2}, T);
  end
end

function net = made_ready(net, s, X, T, input_rows, target_rows)
  % A hidden layer of zeros is new or was resized, and no gradient would ever part its units.
  is_drawn = any(cellfun(@nnz, [s.b, s.IW, s.LW]), 2);
  is_blank = any(~is_drawn & ~s.outputConnect(:));
  if ~isconfigured(net) || (is_blank && input_rows == sum(wdr.sizes(s.inputs)) && ...
      target_rows == sum(wdr.sizes(s.outputs)))
    net = configure(net, X, T);
  end
end

function [x, t, sets] = with_held_sets(x, t, validation, test)
  % The old form of the call, where the validation and test data are structs with fields P and T.
  sets.trainInd = 1:columns(x);
  for [held, name] = struct('valInd', {validation}, 'testInd', {test})
    first = columns(x) + 1;
    if ~isempty(held)
      x = [x, wdr.flatten(held.P, 'P')];
      t = [t, wdr.flatten(held.T, 'T')];
    end
    sets.(name) = first:columns(x);
  end
  sets.columns = sets;
end

function tr = training_record(s, record, sets, t, form)
  for name = {'trainFcn', 'trainParam', 'performFcn', 'performParam', 'derivFcn', 'divideFcn', ...
      'divideMode', 'divideParam'}
    tr.(name{1}) = s.(name{1});
  end
  form.is_cell = true;
  for name = {'train', 'val', 'test'}
    tr.([name{1} 'Ind']) = sets.([name{1} 'Ind']);
    mask = NaN(size(t));
    mask(:, sets.columns.([name{1} 'Ind'])) = 1;
    tr.([name{1} 'Mask']) = wdr.unflatten(mask, form, form.sizes);
  end
  tr.goal = s.trainParam.goal;
  states = {'epoch', 'time', 'perf', 'vperf', 'tperf', 'mu', 'gradient', 'gamk', 'ssX', 'val_fail'};
  tr.states = states(isfield(record, states));
  for name = [{'stop', 'num_epochs', 'best_epoch'}, tr.states]
    tr.(name{1}) = record.(name{1});
  end
  for name = {'perf', 'vperf', 'tperf'}
    tr.(['best_' name{1}]) = record.(name{1})(record.best_epoch + 1);
  end
end
