function net = linearlayer(varargin)
  % net = linearlayer(inputDelays = 0, rate = 0.01)
  %
  % One linear layer that learns by Widrow and Hoff's rule: ADALINE, or with delays an adaptive
  % filter. maxlinlr gives the greatest rate at which train is stable.
  %
  %   [net, Y] = adapt(linearlayer(0:1, 0.1), {2, 3, 4}, {3, 5, 7}, {1});
  [delays, rate] = wdr.defaults('linearlayer', varargin, 0, 0.01);
  net = wdr.one_layer('Linear Neural Network', 0, 'purelin', true, 'trainb', 'learnwh', 'initzero');
  net.inputWeights{1}.delays = delays;
  net.inputWeights{1}.learnParam.lr = rate;
  net.biases{1}.learnParam.lr = rate;
end
