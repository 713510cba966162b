function varargout = plotperform(tr)
  % plotperform(tr)
  %
  % Draw the training, validation and test performance against the epoch, and mark the best epoch.
  %
  %   [~, tr] = train(fitnet(3), 1:30, sqrt(1:30));
  %   plotperform(tr);
  varargout = {wdr.new_figure('Performance')}(1:nargout);
  tr = wdr.parameters(struct('epoch', [], 'perf', [], 'vperf', NaN, 'tperf', NaN, ...
      'best_epoch', tr.epoch(end), 'performFcn', 'mse'), {tr});
  curves = zeros(3, numel(tr.epoch)) + [tr.perf; tr.vperf + 0 * tr.epoch; tr.tperf + 0 * tr.epoch];
  axes('Box', 'on', 'YScale', merge(any(curves(:) > 0) && ~any(curves(:) <= 0), 'log', 'linear'));
  [names, colours] = deal({'Training', 'Validation', 'Test'}, wdr.set_colours());
  shown = find(any(~isnan(curves), 2)).';
  handles = arrayfun(@(k) line(tr.epoch, curves(k, :), 'Color', colours(k, :), 'LineWidth', 2), shown);
  judge = 1 + any(shown == 2);
  best = curves(judge, tr.epoch == tr.best_epoch);
  handles(end + 1) = line(tr.best_epoch, best, 'LineStyle', 'none', 'Marker', 'o', ...
      'MarkerSize', 10, 'Color', 'k');
  legend(handles, [names(shown), {'Best'}]);
  title(sprintf('%s: %.4g at epoch %d', names{judge}, best, tr.best_epoch));
  xlabel('Epoch');
  ylabel(tr.performFcn);
end
