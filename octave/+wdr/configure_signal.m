function signal = configure_signal(signal, x, is_data = true)
  % Set an input's or output's size, range and process settings from the samples X or, if not
  % IS_DATA, from a range. Without a finite range nothing is processed. Functions that need more
  % than a range leave the signal to be configured by train.
  signal.size = rows(x);
  signal.range = minmax(x);
  signal.processSettings = {};
  signal.isConfigured = signal.size > 0 && ...
      (is_data || all(ismember(signal.processFcns, {'mapminmax', 'removeconstantrows'})));
  if signal.size > 0 && (is_data || all(isfinite(x(:))))
    for k = 1:numel(signal.processFcns)
      [y, settings] = feval(signal.processFcns{k}, x, signal.processParams{k});
      if rows(y) == 0  % a layer needs something to read and to give
        [y, settings] = removeconstantrows(x, -1);
      end
      x = y;
      signal.processSettings{k} = settings;
    end
  end
  signal.processedSize = rows(x);
  signal.processedRange = minmax(x);
end
