function [Y, Xf, Af, E, perf] = sim(net, X, varargin)
  % [Y, Xf, Af] = sim(net, X, Xi, Ai), or net(X, Xi, Ai)
  % [Y, Xf, Af, E, perf] = sim(net, X, Xi, Ai, T)
  %
  % A network's outputs. X has a column for each sample, or is a cell with a row for each input and
  % a column for each time step; Y takes the same form. Xi and Ai are what the inputs and the layers
  % held before the first step, oldest first, and are zero if left out. Xf and Af are what they hold
  % after the last. A network with no inputs takes cell(0, steps), {samples, steps} or a number of
  % samples. A NaN gives NaN in the outputs that it reaches. Given the targets T, E is T - Y and
  % perf is the network's performance.
  %
  %   net = newlind({1, 2, 1, 3}, {2, 3, 3, 4}, {1});
  %   [Y, Xf] = sim(net, {2, 2, 5}, {3})
  if nargin < 2
    print_usage();
  end
  s = wdr.state(net);
  given = [wdr.split_options(varargin), {[], [], []}];
  [x, form] = wdr.read_inputs(s, X, given{2:3});
  data = wdr.series(s, x, form, given{1:2});
  [y, af] = __widrow__('simulate_series', s, data);
  sizes = wdr.sizes(s.outputs);
  Y = wdr.unflatten(y, form, sizes);
  if nargout > 1
    [Xf, Af] = wdr.final_states(s, data, af, form);
  end
  if nargout > 3
    T = merge(isempty(given{3}), zeros(size(y)), given{3});
    perf = perform(net, T, Y);
    E = wdr.unflatten(wdr.flatten(T, 'T') - y, form, sizes);
  end
end
