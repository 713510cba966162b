function X = nngenc(ranges, clusters, points, deviation)
  % X = nngenc(ranges, clusters, points, deviation)
  %
  % Random clusters, a column for each point. Their centres are uniform within ranges, which has a
  % row for each input, and each has that many points spread normally about it.
  %
  %   X = nngenc([0 1; 0 1], 3, 10, 0.05);
  if nargin < 4
    print_usage();
  end
  ranges = minmax(wdr.real_matrix(ranges, 'the ranges'));
  centres = ranges(:, 1) + diff(ranges, 1, 2) .* rand(rows(ranges), wdr.counts(clusters, 'clusters', 0));
  X = repmat(centres, 1, wdr.counts(points, 'points', 0));
  X += deviation .* randn(size(X));
end
