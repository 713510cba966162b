function varargout = plotsomhits(net, X)
  % plotsomhits(net, X)
  %
  % Draw how many of the samples X each unit of a map wins, as a number and as an area.
  %
  %   x = rand(2, 100);
  %   plotsomhits(train(selforgmap([4 3]), x), x);
  map = wdr.map_of(net, 'plotsomhits');
  hits = sum(wdr.flatten(sim(net, X), 'Y') == 1, 2).';
  varargout = {wdr.new_figure('Hits')}(1:nargout);
  wdr.draw_tiles(map, 1, 'none', 'Hits');
  wdr.draw_tiles(map, sqrt(hits / max([hits, 1])), [0.7 0.8 0.92], 'Hits');
  text(map.centres(1, :), map.centres(2, :), arrayfun(@num2str, hits, 'UniformOutput', false), ...
      'HorizontalAlignment', 'center');
end
