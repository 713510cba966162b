function [Y, settings] = process(name, fit, X, varargin)
  % The calling forms of a process function. FIT(x, parameters) gives its own settings.
  if nargin < 3
    error('widrow:error', '%s needs data: [Y, settings] = %s(X)', name, name);
  elseif ~ischar(X)
    [x, form] = wdr.flatten(X, 'X');
    parameters = wdr.parameters(wdr.catalogue('processFcns', name), varargin);
    for [value, key] = parameters
      if ~isnumeric(value) || ~isscalar(value) || ~isreal(value) || isnan(value)
        error('widrow:error', '%s: %s must be one number', name, key);
      end
    end
    [i, n] = find(isinf(x), 1);
    if ~isempty(i)
      error('widrow:error', '%s: X(%d,%d) is infinite; use NaN for a value that is missing', ...
          name, i, n);
    end
    settings = fit(x, parameters);
    [settings.name, settings.xrows] = deal(name, rows(x));
    y = __widrow__('apply', settings, x);
    settings.yrows = rows(y);
    settings.no_change = isequaln(x, y);
  elseif any(strcmpi(X, {'apply', 'reverse'}))
    if numel(varargin) ~= 2 || ~isstruct(varargin{2})
      error('widrow:error', 'give %s(''%s'', data, settings), with the settings from [Y, settings] = %s(X)', name, X, name);
    end
    [x, form] = wdr.flatten(varargin{1}, 'the data');
    settings = varargin{2};
    y = __widrow__(lower(X), settings, x);
  else
    Y = wdr.inquire('processFcns', name, X);
    return
  end
  if rows(y) == rows(x)
    Y = wdr.unflatten(y, form, form.sizes);
  else
    Y = wdr.unflatten(y, form);
  end
end
