function net = elmannet(varargin)
  % net = elmannet(layerDelays = 1:2, hiddenSizes = 10, trainFcn = 'traingdx')
  %
  % layrecnet with Elman's simpler derivatives, which treat the delayed outputs as plain inputs.
  % net.derivFcn = 'defaultderiv' makes them exact.
  %
  %   net = elmannet(1, 5);
  [delays, hidden, trainFcn] = wdr.dynamic_defaults('elmannet', varargin, 1, 1:2, 10, 'traingdx');
  net = wdr.over_time(wdr.with_recurrence(wdr.layered('Elman Neural Network', hidden, trainFcn), ...
      delays, 'staticderiv'));
end
