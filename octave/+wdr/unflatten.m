function data = unflatten(x, form, sizes = rows(x))
  % Undo flatten, for signals of the given sizes.
  data = x;
  if form.is_cell
    data = __widrow__('split_cells', x, sizes, form.samples, form.steps);
  end
end
