function whole = replace(whole, index, value)
  % subsasgn, with no index meaning the whole, and with fields matched in any case.
  if isempty(index)
    whole = value;
  elseif strcmp(index(1).type, '.') && isstruct(whole) && isscalar(whole)
    names = fieldnames(whole);
    name = [names(strcmpi(names, index(1).subs)); index(1).subs]{1};
    if ~isfield(whole, name)
      whole.(name) = [];
    end
    whole.(name) = wdr.replace(whole.(name), index(2:end), value);
  elseif strcmp(index(1).type, '{}') && numel(index) > 1
    whole{index(1).subs{:}} = wdr.replace(whole{index(1).subs{:}}, index(2:end), value);
  else
    whole = subsasgn(whole, index, value);
  end
end
