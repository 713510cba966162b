function answer = inquire(property, name, question)
  % A function's answer to 'defaults', 'pnames' or 'name'.
  defaults = wdr.catalogue(property, name);
  switch lower(question)
    case {'defaults', 'pdefaults', 'fpdefaults', 'defaultparam'}
      answer = defaults;
    case {'pnames', 'fpnames'}
      answer = fieldnames(defaults).';
    case 'name'
      answer = name;
    otherwise
      error('widrow:notBuilt', '%s(''%s'') is unknown or not built yet in widrow', name, question);
  end
end
