function Z = boxdist(varargin)
  % D = boxdist(positions),  Z = boxdist(W, P)
  %
  % As dist, but the greatest absolute difference.
  %
  %   boxdist(gridtop([2 2]))
  Z = wdr.weigh('boxdist', 'box', @greatest_difference, varargin{:});
end

function Z = greatest_difference(W, P)
  Z = zeros(rows(W), columns(P));
  for j = 1:columns(W)
    Z = max(Z, abs(W(:, j) - P(j, :)));
  end
end
