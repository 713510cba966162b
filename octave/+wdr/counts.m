function value = counts(value, what, least, several = false)
  % Check a whole number from LEAST up, or with SEVERAL a list of them, which becomes a row.
  value = wdr.real_matrix(value, what);
  if ~(several || isscalar(value)) || ~all(value(:) >= least & value(:) <= 2^24 & value(:) == fix(value(:)))
    error('widrow:error', '%s is %s but must be %s from %d to %d', what, ...
        mat2str(value(1:min(end, 10))), ...
          merge(several, 'whole numbers', 'one whole number'), least, 2^24);
  end
  value = reshape(value, 1, []);
end
