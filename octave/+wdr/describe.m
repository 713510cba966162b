function [name, lines, sources] = describe(s, i)
  % What a drawing shows of layer I: its name, lines on what it does, and the names of its sources.
  layer = s.layers{i};
  name = sprintf('%d: %s', i, layer.name);
  lines = {sprintf('%d %s', layer.size, layer.transferFcn), merge(s.biasConnect(i), 'W + b', 'W')};
  sources = {};
  for [parts, kind] = struct('input', {s.inputWeights(i, :)}, 'layer', {s.layerWeights(i, :)})
    for j = find(~cellfun('isempty', parts))
      sources{end + 1} = sprintf('%s %d', kind, j);
      if ~isequal(parts{j}.delays, 0)
        sources{end} = [sources{end} ' delayed ' mat2str(parts{j}.delays)];
      end
    end
  end
end
