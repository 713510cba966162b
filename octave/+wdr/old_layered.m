function net = old_layered(name, is_cascade, given, defaults = {})
  % newff and its kin, in either of their forms. DEFAULTS replaces the later form's last transfer
  % function and its training function.
  if numel(given) < 2 || numel(given) > 10
    error('widrow:error', 'give (P, T, hidden sizes, ...) or (ranges, layer sizes, ...)');
  end
  if numel(given) > 2
    is_old = ~isnumeric(given{3});
  else
    is_old = isnumeric(given{2}) && columns(given{1}) == 2 && isrow(given{2}) && ...
        all(given{2} >= 1 & given{2} == fix(given{2}));
  end
  if is_old
    sizes = wdr.counts(given{2}, 'the list of layer sizes', 1, true);
    if isempty(sizes)
      error('widrow:error', 'the list of layer sizes is empty');
    end
    hidden = sizes(1:end-1);
    chosen = {{}, 'trainlm', 'learngdm', 'mse', {}, {}, ''};
    output_transfer = 'tansig';
  else
    given(end + 1:3) = {[]};
    hidden = given{3};
    [output_transfer, trainFcn] = [defaults, {'purelin', 'trainlm'}]{1:2};
    chosen = {{}, trainFcn, 'learngdm', 'mse', ...
        {'fixunknowns', 'removeconstantrows', 'mapminmax'}, ...
              {'removeconstantrows', 'mapminmax'}, 'dividerand'};
  end
  rest = given(4 - is_old:end);
  for k = find(~cellfun('isempty', rest) | cellfun('iscell', rest))
    chosen{k} = rest{k};
  end
  [transfers, trainFcn, learnFcn, performFcn, input_steps, output_steps, divideFcn] = chosen{:};

  net = network(wdr.with_learning(wdr.layered(name, hidden, trainFcn, is_cascade), learnFcn));
  net.layers{net.numLayers}.transferFcn = output_transfer;
  transfers = cellstr(transfers);
  for i = 1:min(numel(transfers), net.numLayers)
    net.layers{i}.transferFcn = transfers{i};
  end
  net.performFcn = performFcn;
  net.divideFcn = divideFcn;
  net.input.processFcns = input_steps;
  net.output.processFcns = output_steps;
  if is_old
    net.input.range = given{1};
    net.output.size = sizes(end);
    net = init(net);
  else
    net = configure(net, given{1:2});
  end
end
