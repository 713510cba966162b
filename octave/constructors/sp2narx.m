function net = sp2narx(net)
  % net = sp2narx(net) is the older name of closeloop.
  %
  %   net = sp2narx(narxnet());
  net = closeloop(net);
end
