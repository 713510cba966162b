function x = getx(net)
  % x = getx(net) is the older name of getwb.
  %
  %   getx(newlind([1 2], [3 5]))
  x = getwb(net);
end
