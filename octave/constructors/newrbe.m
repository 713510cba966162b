function net = newrbe(P, T, spread = 1)
  % net = newrbe(P, T, spread = 1)
  %
  % A radial basis network that passes through every target, with a unit on each column of P. A
  % unit's response is a half at the distance spread.
  %
  %   net = newrbe([1 2 3], [2 4.1 5.9]);
  %   net(1.5)
  [x, t, spread] = wdr.radial_data('newrbe', P, T, spread);
  [LW, b] = __widrow__('design_exact', x, t, spread);
  net = wdr.radial('Radial Basis Network, Exact', x, x, spread, LW, b);
end
