function [x, t, spread] = radial_data(name, P, T, spread)
  % Check the samples and the spread from which a radial network is designed.
  [x, t] = deal(wdr.flatten(P, 'P'), wdr.flatten(T, 'T'));
  wdr.require_same_samples(x, t, 'P');
  spread = wdr.real_matrix(spread, 'the spread');
  if isempty(x) || isempty(t) || ~all(isfinite([x(:); t(:)]))
    error('widrow:error', '%s: P and T must hold samples, with no NaN or Inf; take out the columns that have one', name);
  elseif ~isscalar(spread) || ~(spread > 0 && isfinite(spread))
    error('widrow:error', '%s: the spread is %s but must be one number above 0', name, ...
        mat2str(spread(1:min(end, 10))));
  end
end
