function draw_polygons(x, y, colour)
  % Add a polygon for each column of X and Y, coloured as in draw_tiles.
  shape = {'Vertices', [x(:), y(:)], 'Faces', reshape(1:numel(x), size(x)).', ...
      'EdgeColor', [0.6 0.6 0.6]};
  if iscell(colour)
    patch(shape{:}, 'FaceVertexCData', colour{1}(:), 'FaceColor', 'flat');
  else
    patch(shape{:}, 'FaceColor', colour);
  end
end
