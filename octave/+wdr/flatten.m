function [x, form] = flatten(data, what, sizes = [])
  % Toolbox data as one matrix: signals one above another, and time steps side by side. FORM says
  % how it came. A cell's signals are checked against those SIZES that are not 0.
  if ~iscell(data)
    x = wdr.real_matrix(data, what);
    form = struct('is_cell', false, 'steps', 1, 'samples', columns(x), 'sizes', rows(x));
    return
  end
  [x, heights, samples] = __widrow__('join_cells', data, what);
  if ~isempty(sizes) && (rows(data) ~= numel(sizes) || any(sizes(:) > 0 & sizes(:) ~= heights))
    error('widrow:error', '%s has signals of %s rows where the network has %s', what, ...
        mat2str(heights.'), mat2str(sizes(:).'));
  end
  form = struct('is_cell', true, 'steps', columns(data), 'samples', samples, 'sizes', heights);
end
