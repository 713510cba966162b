function map = map_of(net, name)
  % What the plots of a map need: its units' centres in the plane, the outline of a unit's tile,
  % their weights, and the pairs that are neighbours.
  s = wdr.state(net);
  if s.numLayers < 1 || s.numInputs < 1 || isempty(s.layers{1}.positions)
    error('widrow:error', '%s needs a network whose first layer has a topology, as selforgmap''s has', name);
  end
  layer = s.layers{1};
  if any(layer.dimensions(3:end) > 1)
    error('widrow:error', '%s draws maps of one or two dimensions, not %s', name, ...
        mat2str(layer.dimensions));
  end
  map.centres = wdr.in_plane(layer.positions(1:min(end, 2), :));
  if strcmp(layer.topologyFcn, 'gridtop')
    map.tile = [1 -1 -1 1; 1 1 -1 -1] / 2;
  else
    nearest = min([dist(map.centres)(~eye(layer.size))(:); 1]);
    map.tile = nearest / sqrt(3) * [sin((0:5) * pi / 3); cos((0:5) * pi / 3)];
  end
  map.weights = s.IW{1};
  [map.from, map.to] = find(triu(dist(map.centres) <= 1 + 1e-5, 1));
end
