function varargout = plotsomtop(net)
  % plotsomtop(net) draws a map's units as tiles.
  %
  %   plotsomtop(selforgmap([4 3]));
  map = wdr.map_of(net, 'plotsomtop');
  varargout = {wdr.new_figure('Topology')}(1:nargout);
  wdr.draw_tiles(map, 1, [0.7 0.8 0.92], 'Topology');
end
