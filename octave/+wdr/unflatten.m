function data = unflatten(x, form, sizes = rows(x))
  % Undo flatten, for signals of the given sizes.
  data = x;
  if form.is_cell && (isempty(sizes) || form.steps == 0)
    data = cell(numel(sizes), form.steps);
  elseif form.is_cell
    data = mat2cell(x, sizes, form.samples * ones(1, form.steps));
  end
end
