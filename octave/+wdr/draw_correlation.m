function draw_correlation(a, b, heading)
  % Bars of the correlation of two series at each lag, with the limits within which 95% of them
  % would lie if one were white noise.
  steps = numel(a);
  lags = -min(20, steps - 1):min(20, steps - 1);
  centred = @(x) x - wdr.known_mean(x);
  bar(lags, nncorr(centred(a), centred(b), lags(end), 'coeff'), 'FaceColor', [0 0.45 0.7]);
  limit = 1.96 / sqrt(nnz(~isnan(a + b)));
  ends = lags([1 end]) + [-1 1];
  line([ends NaN ends], limit * [1 1 NaN -1 -1], 'Color', [0.84 0.37 0], 'LineStyle', '--');
  xlim(ends);
  xlabel('Lag');
  ylabel('Correlation');
  title(heading);
end
