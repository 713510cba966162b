function sizes = set_sizes(count, p)
  % How many of COUNT samples go to training, validation and test under the ratios in P.
  ratios = wdr.real_matrix([p.trainRatio, p.valRatio, p.testRatio], 'the ratios');
  if numel(ratios) ~= 3 || ~all(ratios >= 0 & isfinite(ratios)) || ~any(ratios)
    error('widrow:error', 'trainRatio, valRatio and testRatio are %s but must be three numbers of 0 or more, not all 0', mat2str(ratios));
  end
  sizes = round(count * (ratios / sum(ratios)));
  sizes(3) = min(sizes(3), count - sizes(2));
  sizes(1) = count - sizes(2) - sizes(3);
end
