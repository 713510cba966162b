function net = newelm(varargin)
  % net = newelm(...)
  %
  % An Elman network, from the arguments that newff takes. Each hidden layer also reads its own
  % outputs of one step before. It trains by traingdx.
  %
  %   net = newelm([0 1], [5 1], {'tansig', 'logsig'});
  %   Y = net(con2seq([1 1 0 1]));
  net = wdr.old_layered('Elman Neural Network', false, varargin, {[], 'traingdx'}, ...
      @(s) wdr.with_recurrence(s, 1, 'staticderiv'));
end
