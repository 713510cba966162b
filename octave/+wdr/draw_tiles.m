function draw_tiles(map, scale, colour, heading)
  % Add a tile for each unit of a map, shrunk by SCALE. COLOUR is the name or the three parts of one
  % for all, or a cell that holds a value for each.
  x = map.centres(1, :) + map.tile(1, :).' .* scale;
  y = map.centres(2, :) + map.tile(2, :).' .* scale;
  wdr.draw_polygons(x, y, colour);
  axis([minmax(map.centres) + 0.8 * [-1 1]].'(:).');
  set(gca(), 'DataAspectRatio', [1 1 1], 'XTick', [], 'YTick', [], 'Box', 'on');
  title(heading);
end
