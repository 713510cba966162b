function W = initsompc(X, dimensions, positions = 'hextop')
  % W = initsompc(X, dimensions, positions = 'hextop')
  %
  % A map's first weights, laid out over the leading principal components of the samples X. The
  % units' positions may be a matrix or the name of a topology.
  %
  %   W = initsompc(rand(3, 50), [4 2]);
  if ~isnumeric(positions) || isempty(positions)
    positions = feval(wdr.function_name('topologyFcn', merge(isempty(positions), 'hextop', ...
        positions)), dimensions);
  end
  W = __widrow__('principal_start', wdr.flatten(X, 'X'), positions).';
end
