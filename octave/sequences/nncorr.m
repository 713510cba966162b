function C = nncorr(A, B, maxlag, flag = 'none')
  % C = nncorr(A, B, maxlag, flag = 'none')
  %
  % Cross-correlation of time series. C{i,j}(maxlag + 1 + k) is the sum over t of
  % a_i(t + k) * b_j(t), for k from -maxlag to maxlag, with a_i a row of A and b_j one of B. For two
  % plain rows, C is that row itself. NaN counts as 0, and concurrent samples are averaged. The flag
  % 'biased' divides by the number of steps, 'unbiased' by the number of terms, and 'coeff' scales a
  % series' correlation with itself to 1 at lag 0.
  %
  %   e = randn(1, 100);
  %   c = nncorr(e, e, 10, 'coeff');
  if nargin < 3
    print_usage();
  end
  flag = validatestring(flag, {'none', 'biased', 'unbiased', 'coeff'}, 'nncorr');
  lags = -wdr.counts(maxlag, 'maxlag', 0):maxlag;
  [a, b] = deal(series(A, 'A'), series(B, 'B'));
  if rows(a) ~= rows(b) || columns(a) ~= columns(b)
    error('widrow:error', 'nncorr: A is %s and B is %s, but they must have the same steps and samples', ...
        wdr.shape(A), wdr.shape(B));
  end
  steps = rows(a);
  span = 2 ^ nextpow2(steps + maxlag + 1);
  C = cell(size(a, 3), size(b, 3));
  for k = 1:numel(C)
    [i, j] = ind2sub(size(C), k);
    circular = real(ifft(mean(fft(a(:, :, i), span, 1) .* conj(fft(b(:, :, j), span, 1)), 2)));
    divisors = struct('none', 1, 'biased', steps, 'unbiased', max(steps - abs(lags), 1), ...
        'coeff', norm(a(:, :, i), 'fro') * norm(b(:, :, j), 'fro') / columns(a));
    C{k} = circular(mod(lags, span) + 1).' .* (abs(lags) < steps) ./ divisors.(flag);
  end
  if isscalar(C) && ~iscell(A) && ~iscell(B)
    C = C{1};
  end
end

function x = series(X, what)
  % Steps by samples by elements.
  [x, form] = wdr.flatten(X, what);
  x(isnan(x)) = 0;
  x = permute(reshape(x, rows(x), merge(form.is_cell, form.samples, 1), []), [3 2 1]);
end
