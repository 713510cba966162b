function net = old_layered(name, is_cascade, given, defaults = {}, shape = @(s) s)
  % newff and its kin, in either of their forms. DEFAULTS replaces the later form's last transfer
  % function and both forms' training function. SHAPE adds delays and loops to the network's struct.
  if numel(given) < 2 || numel(given) > 10
    error('widrow:error', 'give (P, T, hidden sizes, ...) or (ranges, layer sizes, ...)');
  end
  [output_transfer, trainFcn] = wdr.defaults(name, defaults, 'purelin', 'trainlm');
  is_old = wdr.is_old_form(given, 0);
  if is_old
    sizes = wdr.counts(given{2}, 'the list of layer sizes', 1, true);
    if isempty(sizes)
      error('widrow:error', 'the list of layer sizes is empty');
    end
    hidden = sizes(1:end-1);
    chosen = {{}, trainFcn, 'learngdm', 'mse', {}, {}, ''};
    output_transfer = 'tansig';
  else
    given(end + 1:3) = {[]};
    hidden = given{3};
    chosen = {{}, trainFcn, 'learngdm', 'mse', ...
        {'fixunknowns', 'removeconstantrows', 'mapminmax'}, ...
              {'removeconstantrows', 'mapminmax'}, 'dividerand'};
  end
  rest = given(4 - is_old:end);
  for k = find(~cellfun('isempty', rest) | cellfun('iscell', rest))
    chosen{k} = rest{k};
  end
  [transfers, trainFcn, learnFcn, performFcn, input_steps, output_steps, divideFcn] = chosen{:};

  net = network(wdr.with_learning(shape(wdr.layered(name, hidden, trainFcn, is_cascade)), learnFcn));
  net.layers{net.numLayers}.transferFcn = output_transfer;
  transfers = cellstr(transfers);
  for i = 1:min(numel(transfers), net.numLayers)
    net.layers{i}.transferFcn = transfers{i};
  end
  net.performFcn = performFcn;
  net.divideFcn = divideFcn;
  net.inputs{1}.processFcns = input_steps;
  net.output.processFcns = output_steps;
  if is_old
    ranges = wdr.as_cell(given{1});
    net.output.size = sizes(end);
    for j = 1:min(numel(ranges), net.numInputs)
      net.inputs{j}.range = ranges{j};
    end
    net = init(net);
  elseif net.numInputs > numsignals(given{1})
    net = configure(configure(net, 'inputs', given{1}, 1), 'outputs', given{2});
  else
    net = configure(net, given{1:2});
  end
end
