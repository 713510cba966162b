function net = distdelaynet(varargin)
  % net = distdelaynet(delays = {1:2, 1:2}, hiddenSizes = 10, trainFcn = 'trainlm')
  %
  % A feed-forward network in which every layer reads the one before it at several delays. delays
  % has a list for each layer, the output layer's last.
  %
  %   net = distdelaynet({0:2, 0:1}, 5);
  [delays, hidden, trainFcn] = wdr.dynamic_defaults('distdelaynet', varargin, 1, {1:2, 1:2}, 10, ...
      'trainlm');
  net = wdr.over_time(wdr.with_delays(wdr.layered('Distributed Delay Neural Network', hidden, ...
      trainFcn), delays));
end
