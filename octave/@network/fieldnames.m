function names = fieldnames(net)
  % The names of a network's properties.
  names = fieldnames(net.state);
end
