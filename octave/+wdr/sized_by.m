function net = sized_by(net, P, T)
  % Configure an old one-layer network from (P, T), or from (ranges, the number of units).
  if isnumeric(T) && isscalar(T) && T >= 1 && T == fix(T) && numsamples(P) * numtimesteps(P) > 1
    T = ones(wdr.counts(T, 'the number of units', 1), 1) * [0 1];
  end
  net = configure(net, P, T);
end
