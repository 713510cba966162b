function N = net_input(name, operation, varargin)
  % The calling forms of a net-input function.
  if isempty(varargin)
    error('widrow:error', '%s needs weighted inputs: %s({Z1, Z2, ...})', name, name);
  elseif ischar(varargin{1})
    N = wdr.inquire('netInputFcn', name, varargin{1});
    return
  end
  terms = merge(iscell(varargin{1}), varargin{1}, varargin);
  N = terms{1};
  for k = 2:numel(terms)
    N = operation(N, terms{k});
  end
end
