function net = narxnet(varargin)
  % net = narxnet(inputDelays = 1:2, feedbackDelays = 1:2, hiddenSizes = 10,
  %               feedbackMode = 'open', trainFcn = 'trainlm')
  %
  % A network that predicts a series from its own past and that of another. In the 'open' mode the
  % measured series is its second input, and it predicts one step ahead; in the 'closed' mode it
  % reads its own outputs. See closeloop and preparets.
  %
  %   X = num2cell(rand(1, 60));
  %   T = num2cell(filter([0 1], [1 -0.5], [X{:}]));
  %   net = narxnet(1:2, 1:2, 3);
  %   [Xs, Xi, Ai, Ts] = preparets(net, X, {}, T);
  %   net = closeloop(train(net, Xs, Ts, Xi, Ai));
  %   [Xs, Xi, Ai, Ts] = preparets(net, X, {}, T);
  %   perform(net, Ts, net(Xs, Xi, Ai))
  [delays, feedback, hidden, mode, trainFcn] = wdr.dynamic_defaults('narxnet', varargin, 2, 1:2, ...
      1:2, 10, 'open', 'trainlm');
  s = wdr.with_delays(wdr.layered('NARX Neural Network', hidden, trainFcn), {delays});
  s.inputs{1}.name = 'x';
  net = wdr.over_time(wdr.with_feedback(s, feedback, mode));
end
