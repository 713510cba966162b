function net = newlvq(P, units, fractions, varargin)
  % net = newlvq(P or ranges, hiddenSize, fractions, rate = 0.01, learnFcn = 'learnlv1')
  %
  % An lvqnet, ready to simulate. fractions gives each class's share of the hidden units.
  %
  %   net = newlvq([-3 3; -2 2], 4, [0.6 0.4]);
  if nargin < 3
    print_usage();
  end
  fractions = wdr.real_matrix(fractions, 'the fractions');
  if ~isvector(fractions) || ~all(fractions >= 0 & isfinite(fractions)) || ~any(fractions)
    error('widrow:error', 'newlvq: the fractions are %s but must be a list of numbers of 0 or more, not all 0', ...
        mat2str(fractions(1:min(end, 10))));
  end
  net = lvqnet(units, varargin{:});
  net.output.size = numel(fractions);
  net.layerWeights{2, 1}.initSettings = struct('fractions', fractions(:) / sum(fractions));
  net = configure(net, P);
end
