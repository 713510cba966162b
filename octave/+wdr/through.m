function x = through(signal, x, direction)
  % Samples after an input's or output's process functions ('apply'), or before them ('reverse').
  settings = signal.processSettings;
  for step = merge(strcmp(direction, 'apply'), settings, fliplr(settings))
    if ~isempty(step)
      x = __widrow__(direction, step{1}, x);
    end
  end
end
