function varargout = plotsompos(net, X = [])
  % plotsompos(net, X)
  %
  % Draw a map's units at their first two weights, joined to their neighbours, over the samples X.
  %
  %   x = rand(2, 100);
  %   plotsompos(train(selforgmap([4 3]), x), x);
  s = wdr.state(net);
  handle = wdr.new_figure('Weight positions');
  first_two = @(x) wdr.in_plane(x(1:min(end, 2), :));
  if ~isempty(X)
    wdr.draw_points(first_two(wdr.through(s.inputs{1}, wdr.flatten(X, 'X'), 'apply')), ...
        'LineStyle', 'none', 'Marker', '.', 'Color', [0 0.62 0.45]);
  end
  wdr.draw_net(first_two(s.IW{1}.'), s.layers{1}.distances);
  box('on');
  title('Weight positions');
  xlabel('Weight 1');
  ylabel('Weight 2');
  varargout = {handle}(1:nargout);
end
