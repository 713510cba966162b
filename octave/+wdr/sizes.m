function sizes = sizes(signals)
  % The size of each of a network's inputs or connected outputs.
  sizes = cellfun(@(signal) signal.size, signals(~cellfun('isempty', signals)))(:);
end
