function perf = performance(name, loss, power, is_mean, varargin)
  % The calling forms of a performance function. LOSS(t, y) gives each element's part, which grows
  % as the POWER of the error.
  given = varargin;
  if isempty(given)
    error('widrow:error', '%s needs errors, or targets and outputs: %s(E) or %s(net, T, Y)', ...
        name, name, name);
  elseif ischar(given{1})
    perf = wdr.inquire('performFcn', name, given{1});
    return
  end
  is_net = cellfun(@(value) isa(value, 'network'), given);
  wb = [];
  if any(is_net)
    wb = getwb(given{find(is_net, 1)});
    given(is_net) = [];
  end
  last = find([cellfun('ischar', given) | cellfun('isclass', given, 'struct'), true], 1) - 1;
  p = wdr.parameters(wdr.catalogue('performFcn', name), given(last + 1:end));
  if last < 1 || last > 3
    error('widrow:error', '%s takes targets, outputs and error weights: %s(net, T, Y, EW)', ...
        name, name);
  end
  [t, form] = wdr.flatten(given{1}, 'T');
  y = zeros(size(t));
  if last > 1
    y = wdr.flatten(given{2}, 'Y');
  end
  if ~size_equal(t, y)
    error('widrow:error', '%s: T is %s but Y is %s%s', name, wdr.shape(t), wdr.shape(y), ...
          merge(size_equal(t, y.'), '; transpose one', ''));
  end
  parts = loss(t, y) .* wdr.error_weights([given(3:last), {[]}]{1}, t, form, p.normalization, ...
      power);
  known = ~isnan(t) & ~isnan(y);
  perf = sum(parts(known)) / merge(is_mean, nnz(known), 1);
  if isfield(p, 'ratio')
    p.regularization = 1 - p.ratio;
  end
  if ~isequal(p.regularization, 0)
    perf = (1 - p.regularization) * perf + p.regularization * sumsq(wb) / max(numel(wb), 1);
  end
end
