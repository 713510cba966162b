function result = view(net)
  % view(net) draws a network: in a figure, or as text where there is no display.
  drawing = [];
  if have_window_system() && ~isempty(available_graphics_toolkits())
    drawing = wdr.draw_figure(net.state);
  else
    puts(wdr.draw_text(net.state));
  end
  if nargout > 0
    result = drawing;
  end
end
