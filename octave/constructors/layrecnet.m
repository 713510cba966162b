function net = layrecnet(varargin)
  % net = layrecnet(layerDelays = 1:2, hiddenSizes = 10, trainFcn = 'trainlm')
  %
  % A recurrent network in which each hidden layer reads its own past outputs. It trains on exact
  % derivatives through time.
  %
  %   X = num2cell(rand(1, 60));
  %   T = num2cell(filter(1, [1 -0.5], [X{:}]));
  %   net = layrecnet(1, 3);
  %   [Xs, Xi, Ai, Ts] = preparets(net, X, T);
  %   net = train(net, Xs, Ts, Xi, Ai);
  [delays, hidden, trainFcn] = wdr.dynamic_defaults('layrecnet', varargin, 1, 1:2, 10, 'trainlm');
  net = wdr.over_time(wdr.with_recurrence(wdr.layered('Layer Recurrent Neural Network', hidden, ...
      trainFcn), delays));
end
