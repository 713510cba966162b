function varargout = plotsomnc(net)
  % plotsomnc(net) draws a map's units, with a line between each two that are neighbours.
  %
  %   plotsomnc(selforgmap([4 3]));
  map = wdr.map_of(net, 'plotsomnc');
  varargout = {wdr.new_figure('Neighbour connections')}(1:nargout);
  wdr.draw_tiles(map, 1, 'none', 'Neighbour connections');
  wdr.draw_net(map.centres, dist(map.centres));
end
