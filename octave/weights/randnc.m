function W = randnc(S, R = S)
  % W = randnc(S, R) is rands(S, R) with each column scaled to length 1.
  W = randnr(wdr.source_count(R), S).';
end
