function W = initzero(S, R = 1)
  % W = initzero(S, R) is S by R zeros. R may also be the inputs' ranges, a row for each.
  W = zeros(S, wdr.source_count(R));
end
