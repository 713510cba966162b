function W = class_weights(settings, shape)
  % An LVQ network's output weights: each hidden unit joins one class, in proportion to the classes'
  % fractions of the samples, or evenly if those are not known.
  fractions = ones(shape(1), 1);
  if isfield(settings, 'fractions') && numel(settings.fractions) == shape(1)
    fractions = settings.fractions(:);
  end
  last = floor(shape(2) * cumsum(fractions) / sum(fractions) + 1e-9);
  if nnz(fractions) <= shape(2)  % no class that has samples is left without a unit
    so_far = cumsum(fractions > 0);
    last = min(cummax(max(last - so_far, 0)), shape(2) - so_far(end)) + so_far;
  end
  W = double(1:shape(2) > [0; last(1:end - 1)] & 1:shape(2) <= last);
end
