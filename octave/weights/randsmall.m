function W = randsmall(S, R = 1)
  % W = randsmall(S, R) is rands(S, R) / 1000.
  W = rands(S, R) / 1000;
end
