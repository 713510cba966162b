function net = timedelaynet(varargin)
  % net = timedelaynet(inputDelays = 1:2, hiddenSizes = 10, trainFcn = 'trainlm')
  %
  % A feed-forward network that reads its input at several delays.
  %
  %   X = num2cell(rand(1, 60));
  %   T = num2cell(filter([0 1 -1], 1, [X{:}]));
  %   net = timedelaynet(1:2, 3);
  %   [Xs, Xi, Ai, Ts] = preparets(net, X, T);
  %   net = train(net, Xs, Ts, Xi, Ai);
  [delays, hidden, trainFcn] = wdr.dynamic_defaults('timedelaynet', varargin, 1, 1:2, 10, 'trainlm');
  net = wdr.over_time(wdr.with_delays(wdr.layered('Time Delay Neural Network', hidden, trainFcn), ...
      {delays}));
end
