function net = setx(net, x)
  % net = setx(net, x) is the older name of setwb.
  %
  %   net = setx(newp([0 1], 1), [-1 2]);
  net = setwb(net, x);
end
