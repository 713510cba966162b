function s = state(net)
  % The struct inside a network object.
  if ~isa(net, 'network')
    error('widrow:error', 'expected a network, such as feedforwardnet makes, not a %s %s', ...
          wdr.shape(net), class(net));
  end
  s = struct(net);
end
