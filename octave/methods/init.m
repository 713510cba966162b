function net = init(net)
  % net = init(net)
  %
  % Draw new weights and biases. A layer whose initFcn is 'initnw' gets Nguyen and Widrow's, which
  % spread its units over the range of its inputs; with 'initwb' each weight's own initFcn is used.
  % The draws follow Octave's generator, so rng(1) makes them repeatable.
  s = wdr.state(net);
  if isempty(s.initFcn)
    return
  end
  ranges = cellfun(@(input) input.processedRange, s.inputs, 'UniformOutput', false);
  layer_ranges = cellfun(@(layer) layer.range, s.layers, 'UniformOutput', false);
  is_complete = ~any(cellfun('isempty', [ranges; layer_ranges]));
  spread = [];
  for i = 1:s.numLayers
    if strcmp(s.layers{i}.initFcn, 'initwb')
      s.b(i) = draw(s.b(i), s.biases(i), {[1 1]});
      s.IW(i, :) = draw(s.IW(i, :), s.inputWeights(i, :), ranges);
      s.LW(i, :) = draw(s.LW(i, :), s.layerWeights(i, :), layer_ranges);
    elseif strcmp(s.layers{i}.initFcn, 'initnw') && is_complete
      spread(end + 1) = i;
    end
  end
  if ~isempty(spread)
    s = __widrow__('nguyen_widrow', s, spread, vertcat(zeros(0, 2), ranges{:}), ...
        floor(rand() * flintmax()));
  end
  net = network(s);
end

function values = draw(values, parts, ranges)
  for j = find(~cellfun('isempty', values))
    if ~isempty(parts{j}.initFcn)
      delays = columns(values{j}) / rows(ranges{j});
      values{j} = feval(parts{j}.initFcn, rows(values{j}), repmat(ranges{j}, delays, 1));
    end
  end
end
