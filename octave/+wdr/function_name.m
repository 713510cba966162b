function [name, parameters] = function_name(property, name, may_be_empty = false)
  % Check the name of a function for PROPERTY, in any case, and give its default parameters.
  if is_function_handle(name)
    name = func2str(name);
  end
  table = wdr.catalogue(property);
  if isempty(name) && may_be_empty
    [name, parameters] = deal('', struct());
  elseif ~ischar(name) || rows(name) ~= 1
    error('widrow:error', '%s must be the name of a function, not a %s %s', property, ...
        wdr.shape(name), class(name));
  elseif isfield(table, lower(name))
    name = lower(name);
    parameters = table.(name);
  else
    error('widrow:notBuilt', '%s cannot be ''%s'', which is unknown or not built yet in widrow; use one of: %s', ...
          property, name, strjoin(fieldnames(table).', ', '));
  end
end
