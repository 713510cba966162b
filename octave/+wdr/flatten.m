function [x, form] = flatten(data, what, sizes = [])
  % Toolbox data as one matrix: signals one above another, and time steps side by side. FORM says
  % how it came. A cell's signals are checked against those SIZES that are not 0.
  if ~iscell(data)
    x = wdr.real_matrix(data, what);
    form = struct('is_cell', false, 'steps', 1, 'samples', columns(x), 'sizes', rows(x));
    return
  end
  if isempty(data) || ndims(data) > 2 || ~all(cellfun('isnumeric', ...
      data(:)) | cellfun('islogical', data(:)))
    error('widrow:error', '%s must be a matrix, or a cell of matrices with a row for each signal and a column for each time step', what);
  end
  heights = cellfun('size', data, 1);
  widths = cellfun('size', data, 2);
  [i, k] = find(heights ~= heights(:, 1) | widths ~= widths(1), 1);
  if ~isempty(i)
    error('widrow:error', '%s{%d,%d} is %s but must be %dx%d, to match the others', what, i, k, ...
          wdr.shape(data{i, k}), heights(i, 1), widths(1));
  end
  if ~isempty(sizes) && (rows(data) ~= numel(sizes) || ...
      any(sizes(:) > 0 & sizes(:) ~= heights(:, 1)))
    error('widrow:error', '%s has signals of %s rows where the network has %s', what, ...
        mat2str(heights(:, 1).'), mat2str(sizes(:).'));
  end
  if ~all(cellfun('isclass', data(:), 'double'))
    data = cellfun(@double, data, 'UniformOutput', false);
  end
  signals = arrayfun(@(i) [data{i, :}], 1:rows(data), 'UniformOutput', false);
  x = wdr.real_matrix(vertcat(signals{:}), what);
  form = struct('is_cell', true, 'steps', columns(data), 'samples', widths(1), 'sizes', ...
      heights(:, 1));
end
