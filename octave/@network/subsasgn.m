function net = subsasgn(net, index, value)
  % Set a property, named in any case, and bring those that depend on it into line.
  if ~strcmp(index(1).type, '.')
    error('network: only properties can be assigned; keep several networks in a cell, as nets{k} = net');
  end
  net.state = wdr.assign(net.state, index, value);
end
