function net = newhop(T)
  % net = newhop(T)
  %
  % A Hopfield network whose stable points include the columns of T, which hold 1 and -1. It has no
  % input: give sim the starting points as its layer's delay states.
  %
  %   net = newhop([1 -1; -1 1]);
  %   Y = net({1, 20}, {}, {[0.6; -0.2]});
  %   Y{end}
  if nargin < 1
    print_usage();
  end
  t = wdr.flatten(T, 'T');
  [W, b] = __widrow__('design_hopfield', t);
  net = network(0, 1, 1, zeros(1, 0), 1, 1);
  net.name = 'Hopfield Network';
  net.initFcn = '';
  net.layers{1}.size = rows(t);
  net.layers{1}.transferFcn = 'satlins';
  net.layerWeights{1}.delays = 1;
  net.LW{1} = W;
  net.b{1} = b;
end
