function result = transfer(name, n, varargin)
  % A transfer function's values, or its answer to a question such as 'active'.
  if nargin < 2
    error('widrow:error', '%s needs net inputs: %s(N)', name, name);
  elseif ~ischar(n)
    result = reshape(__widrow__('transfer', name, n(:, :)), size(n));
    return
  end
  switch lower(n)
    case 'output'
      result = __widrow__('transfer_ranges', name);
    case 'active'
      [~, result] = __widrow__('transfer_ranges', name);
    case 'name'
      result = name;
    case 'apply'
      result = wdr.transfer(name, varargin{:});
    case {'dn', 'da_dn'}
      [a, result] = __widrow__('transfer', name, varargin{1});
      if strcmp(name, 'softmax')
        result = cellfun(@(p) diag(p) - p * p.', num2cell(a, 1), 'UniformOutput', false);
      end
    case 'fullderiv'
      result = strcmp(name, 'softmax');
    case 'fpnames'
      result = {};
    case 'fpdefaults'
      result = struct();
    otherwise
      error('widrow:error', '%s takes numbers, or one of: active, output, dn, name, fullderiv, fpnames, fpdefaults; not ''%s''', name, n);
  end
end
