function net = newlind(P, T, Pi = {})
  % net = newlind(P, T, Pi)
  %
  % The linear layer with the least squared error, solved for directly. Given the earlier inputs Pi,
  % it is a filter with the delays 0:columns(Pi). Samples with a NaN are left out.
  %
  %   net = newlind([1 2 3], [2 4.1 5.9]);
  if nargin < 2
    print_usage();
  end
  net = linearlayer(0:numtimesteps(Pi) * ~isempty(Pi));
  for j = 2:numsignals(P)
    net.numInputs = j;
    net.inputConnect(j) = true;
    net.inputWeights{j}.delays = net.inputWeights{1}.delays;
  end
  [s, data] = wdr.training_data(configure(net, P, T), P, T, Pi, {}, false);
  net = network(__widrow__('design_linear', s, data));
end
