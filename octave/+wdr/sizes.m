function sizes = sizes(signals)
  % The size of each of a network's inputs, layers or connected outputs.
  sizes = cellfun(@(signal) signal.size, signals(~cellfun('isempty', signals)))(:);
end
