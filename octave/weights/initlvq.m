function result = initlvq(action, varargin)
  % settings = initlvq('configure', T)
  % W = initlvq('initialize', net, 'LW', i, j, settings)
  %
  % The output weights of an LVQ network, which give each class a share of the hidden units in
  % proportion to its share of the targets T.
  %
  %   net = configure(lvqnet(4), rand(2, 4), ind2vec([1 1 1 2]));
  %   W = initlvq('initialize', net, 'LW', 2, 1, initlvq('configure', ind2vec([1 2])))
  action = validatestring(action, {'configure', 'initialize'}, 'initlvq');
  if strcmp(action, 'configure') && nargin == 2
    t = wdr.flatten(varargin{1}, 'T');
    counts = sum(t == max(t, [], 1), 2);
    result = struct('fractions', counts / sum(counts));
  elseif strcmp(action, 'initialize') && nargin == 6
    [net, group, i, j, settings] = varargin{:};
    result = wdr.class_weights(settings, size(net.(group){i, j}));
  else
    print_usage();
  end
end
