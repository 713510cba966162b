function s = with_init_settings(s, X, T = [])
  % Note what initsompc and initlvq need of the data, so that init can do without it.
  is_named = @(parts, name) cellfun(@(part) isstruct(part) && strcmp(part.initFcn, name), parts);
  [to, from] = find(is_named(s.inputWeights, 'initsompc'));
  for link = [to(:), from(:)].'
    [i, j] = deal(link(1), link(2));
    signals = mat2cell(wdr.flatten(X, 'X'), wdr.sizes(s.inputs));
    s.inputWeights{i, j}.initSettings = struct('weights', initsompc( ...
        wdr.through(s.inputs{j}, signals{j}, 'apply'), s.layers{i}.dimensions, s.layers{i}.positions));
  end
  for k = find(is_named(s.layerWeights, 'initlvq')(:).' & ~isempty(T))
    s.layerWeights{k}.initSettings = initlvq('configure', T);
  end
end
