function s = draw_weights(s, methods)
  % New weights for each layer, by the one of METHODS that is its own: 'initnw', 'initwb' or ''.
  ranges = cellfun(@(input) input.processedRange, s.inputs, 'UniformOutput', false);
  layer_ranges = cellfun(@(layer) layer.range, s.layers, 'UniformOutput', false);
  for i = find(strcmp(methods(:).', 'initwb'))
    s.b(i) = draw(s.b(i), s.biases(i), {[1 1]});
    s.IW(i, :) = draw(s.IW(i, :), s.inputWeights(i, :), ranges);
    s.LW(i, :) = draw(s.LW(i, :), s.layerWeights(i, :), layer_ranges);
  end
  spread = find(strcmp(methods, 'initnw'));
  if ~isempty(spread) && ~any(cellfun('isempty', [ranges; layer_ranges]))
    s = __widrow__('nguyen_widrow', s, spread, vertcat(zeros(0, 2), ranges{:}), wdr.seed());
  end
end

function values = draw(values, parts, ranges)
  for j = find(~cellfun('isempty', values))
    taps = repmat(ranges{j}, columns(values{j}) / rows(ranges{j}), 1);
    switch parts{j}.initFcn
      case ''
        continue
      case 'initlvq'
        values{j} = wdr.class_weights(parts{j}.initSettings, size(values{j}));
      case 'initsompc'
        settings = parts{j}.initSettings;
        is_known = isfield(settings, 'weights') && size_equal(settings.weights, values{j});
        values{j} = midpoint(rows(values{j}), taps);
        if is_known
          values{j} = settings.weights;
        end
      otherwise
        values{j}(:) = feval(parts{j}.initFcn, rows(values{j}), taps);
    end
  end
end
