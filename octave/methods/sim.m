function [Y, Xf, Af, E, perf] = sim(net, X, varargin)
  % Y = sim(net, X), or Y = net(X)
  % [Y, Xf, Af, E, perf] = sim(net, X, Xi, Ai, T)
  %
  % A network's outputs. X has a column for each sample, or is a cell with a row for each input and
  % a column for each time step; Y takes the same form. A NaN input gives NaN outputs. Given the
  % targets T, E is T - Y and perf is the network's performance.
  if nargin < 2
    print_usage();
  end
  s = wdr.state(net);
  given = [wdr.split_options(varargin), {[], [], []}];
  [x, form] = wdr.flatten(X, 'X', wdr.sizes(s.inputs));
  y = __widrow__('simulate', s, x);
  sizes = wdr.sizes(s.outputs);
  Y = wdr.unflatten(y, form, sizes);
  [Xf, Af] = deal([]);
  if form.is_cell
    [Xf, Af] = deal(cell(s.numInputs, 0), cell(s.numLayers, 0));
  end
  if nargout > 3
    T = merge(isempty(given{3}), zeros(size(y)), given{3});
    perf = perform(net, T, Y);
    E = wdr.unflatten(wdr.flatten(T, 'T') - y, form, sizes);
  end
end
