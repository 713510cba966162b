function value = real_matrix(value, what)
  % The value as a full matrix of doubles; an error names WHAT if it is not real numbers.
  if ~(isnumeric(value) || islogical(value)) || ~isreal(value) || ndims(value) > 2
    error('widrow:error', '%s must be a matrix of real numbers, not a %s %s%s', what, ...
          wdr.shape(value), merge(iscomplex(value), 'complex ', ''), class(value));
  end
  value = full(double(value));
end
