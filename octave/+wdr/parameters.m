function p = parameters(p, given, keep_others = false)
  % The parameters P with those GIVEN in a cell: one struct, pairs of names and values, or values in
  % P's order. Names may have any case. A struct's other fields are dropped unless KEEP_OTHERS.
  names = fieldnames(p);
  if isscalar(given) && isstruct(given{1}) && isscalar(given{1})
    for [value, name] = given{1}
      match = strcmpi(names, name);
      if any(match)
        p.(names{match}) = value;
      elseif keep_others
        p.(name) = value;
      end
    end
  elseif ~isempty(given) && ischar(given{1}) && mod(numel(given), 2) == 0
    for k = 1:2:numel(given)
      p.(wdr.property_name(p, given{k})) = given{k + 1};
    end
  elseif numel(given) <= numel(names)
    for k = 1:numel(given)
      p.(names{k}) = given{k};
    end
  else
    error('widrow:error', 'got %d parameters where there are %d: %s', numel(given), ...
        numel(names), strjoin(names.', ', '));
  end
end
