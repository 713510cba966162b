function data = as_cell(data)
  % A matrix is one signal at one time step.
  if ~iscell(data)
    data = {data};
  end
end
