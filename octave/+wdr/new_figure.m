function handle = new_figure(name)
  % Clear the current figure, or open one, for a plot that fills it.
  handle = clf();
  set(handle, 'Name', name);
end
