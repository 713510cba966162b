function net = newsom(P, varargin)
  % net = newsom(P, dimensions = [5 8], topologyFcn = 'hextop', distanceFcn = 'linkdist',
  %              coverSteps = 100, initNeighbor = 3)
  % net = newsom(ranges, dimensions, topologyFcn, distanceFcn, order_lr = 0.9, order_steps = 1000,
  %              tune_lr = 0.02, tune_nd = 1)
  %
  % A self-organising map, ready to simulate. The first form is selforgmap. The second, known by its
  % fractional order_lr or by having over six arguments, learns a sample at a time by learnsom.
  %
  %   net = newsom([0 2; 0 1], [3 2]);
  if nargin < 1
    print_usage();
  end
  if nargin > 6 || (nargin > 4 && isnumeric(varargin{4}) && any(varargin{4} ~= fix(varargin{4})))
    [dimensions, topologyFcn, distanceFcn, p.order_lr, p.order_steps, p.tune_lr, p.tune_nd] = ...
        wdr.defaults('newsom', varargin, [5 8], [], [], 0.9, 1000, 0.02, 1);
    net = selforgmap(dimensions, [], [], topologyFcn, distanceFcn);
    net.trainFcn = 'trainr';
    net.inputWeights{1}.initFcn = 'midpoint';
    net.inputWeights{1}.learnFcn = 'learnsom';
    net.inputWeights{1}.learnParam = p;
  else
    [dimensions, topologyFcn, distanceFcn, steps, radius] = wdr.defaults('newsom', varargin, ...
        [5 8], [], [], [], []);
    net = selforgmap(dimensions, steps, radius, topologyFcn, distanceFcn);
  end
  x = wdr.flatten(P, 'P');
  if columns(x) == 2  % ranges: the middles of the box's faces span it, and two corners do not
    reach = full(diag(diff(x, 1, 2) / 2));
    x = mean(x, 2) + [-reach, reach];
  end
  net = configure(net, x);
end
