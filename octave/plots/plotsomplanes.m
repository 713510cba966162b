function varargout = plotsomplanes(net)
  % plotsomplanes(net) draws a map once for each input, coloured by its units' weights on it.
  %
  %   plotsomplanes(train(selforgmap([4 3]), rand(2, 100)));
  map = wdr.map_of(net, 'plotsomplanes');
  varargout = {wdr.new_figure('Weight planes')}(1:nargout);
  count = columns(map.weights);
  across = ceil(sqrt(count));
  for j = 1:count
    subplot(ceil(count / across), across, j);
    wdr.draw_tiles(map, 1, {map.weights(:, j)}, sprintf('Weights from input %d', j));
  end
end
