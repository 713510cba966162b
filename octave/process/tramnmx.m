function pn = tramnmx(p, minp, maxp)
  % pn = tramnmx(p, minp, maxp) scales new data as premnmx scaled the first.
  [~, settings] = mapminmax([minp(:), maxp(:)]);
  pn = mapminmax('apply', p, settings);
end
