function found = isfield(net, names)
  % Whether a network has each of these properties.
  found = ismember(lower(names), lower(fieldnames(net.state)));
end
