function found = isprop(net, name)
  % Whether a network has this property.
  found = isfield(net, name);
end
