function B = concur(b, samples)
  % B = concur(b, samples) repeats a bias for each of several concurrent samples.
  %
  %   concur([1; 2], 3)
  B = repmat(b, 1, samples);
end
