function net = narnet(varargin)
  % net = narnet(feedbackDelays = 1:2, hiddenSizes = 10, feedbackMode = 'open', trainFcn = 'trainlm')
  %
  % A network that predicts a series from its own past alone. closeloop makes it forecast.
  %
  %   T = num2cell(sin(0.3 * (1:60)));
  %   net = narnet(1:2, 3);
  %   [Xs, Xi, Ai, Ts] = preparets(net, {}, {}, T);
  %   net = train(net, Xs, Ts, Xi, Ai);
  [feedback, hidden, mode, trainFcn] = wdr.dynamic_defaults('narnet', varargin, 1, 1:2, 10, ...
      'open', 'trainlm');
  s = wdr.layered('NAR Neural Network', hidden, trainFcn);
  s.numInputs = 0;
  net = wdr.over_time(wdr.with_feedback(wdr.refresh(s), feedback, mode));
end
