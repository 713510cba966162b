function table = catalogue(property, name)
  % The functions that a property such as trainFcn may name, each with its default parameters;
  % or, given a NAME, that function's.
  persistent tables = make_tables();
  table = tables.(property);
  if nargin > 1
    table = table.(name);
  end
end

function t = make_tables()
  common = {'showWindow', true, 'showCommandLine', false, 'show', 25, 'epochs', 1000, 'time', ...
      Inf, 'goal', 0};
  damping = {'mu_dec', 0.1, 'mu_inc', 10, 'mu_max', 1e10};
  t.trainFcn.trainlm = struct(common{:}, 'min_grad', 1e-7, 'max_fail', 6, 'mu', 0.001, damping{:});
  t.trainFcn.trainbr = struct(common{:}, 'min_grad', 1e-7, 'max_fail', 0, 'mu', 0.005, damping{:});
  t.trainFcn.trainscg = struct(common{:}, 'min_grad', 1e-6, 'max_fail', 6, 'sigma', 5e-5, ...
      'lambda', 5e-7);
  t.trainFcn.trainrp = struct(common{:}, 'min_grad', 1e-5, 'max_fail', 6, 'delta0', 0.07, ...
                              'delt_inc', 1.2, 'delt_dec', 0.5, 'deltamax', 50, 'lr', 0.01);

  ratios = struct('trainRatio', 0.7, 'valRatio', 0.15, 'testRatio', 0.15);
  t.divideFcn = struct('dividerand', ratios, 'divideblock', ratios, 'divideint', ratios, ...
                       'divideind', struct('trainInd', [], 'valInd', [], 'testInd', []), ...
                       'dividetrain', struct());

  for name = {'mse', 'sse', 'mae', 'sae', 'crossentropy'}
    t.performFcn.(name{1}) = struct('regularization', 0, 'normalization', 'none');
  end

  t.processFcns = struct('mapminmax', struct('ymin', -1, 'ymax', 1), 'mapstd', ...
      struct('ymean', 0, 'ystd', 1), ...
                         'removeconstantrows', struct('max_range', 0), 'fixunknowns', struct(), ...
                         'processpca', struct('maxfrac', 0));

  % A network may name these, but the trainers above have no use for them.
  t.learnFcn = struct('learngd', struct('lr', 0.01), 'learngdm', struct('lr', 0.01, 'mc', 0.9));
  t.adaptFcn = plain('adaptwb', 'trains');
  t.derivFcn = plain('defaultderiv', 'staticderiv', 'bttderiv', 'fpderiv');

  t.transferFcn = plain('tansig', 'logsig', 'purelin', 'poslin', 'elliotsig', 'radbas', ...
      'tribas', ...
                        'satlin', 'satlins', 'hardlim', 'hardlims', 'softmax', 'compet');
  t.netInputFcn = plain('netsum', 'netprod');
  t.weightFcn = plain('dotprod', 'dist', 'negdist', 'normprod');
  t.networkInitFcn = plain('initlay');
  t.layerInitFcn = plain('initwb', 'initnw');
  t.weightInitFcn = plain('initzero', 'rands', 'randsmall', 'randnr', 'randnc', 'midpoint');
end

function table = plain(varargin)
  table = cell2struct(repmat({struct()}, size(varargin)), varargin, 2);
end
