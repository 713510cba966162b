function answer = isconfigured(net, group = 'all')
  % isconfigured(net) is true once all of a network's inputs and outputs have their sizes and
  % scaling. isconfigured(net, 'inputs') and isconfigured(net, 'outputs') answer for each of those.
  s = wdr.state(net);
  flags = @(signals) cellfun(@(signal) signal.isConfigured, signals(:));
  answers = struct('inputs', flags(s.inputs), 'outputs', flags(s.outputs(s.outputConnect)));
  answers.all = all([answers.inputs; answers.outputs]);
  answer = answers.(validatestring(group, fieldnames(answers), 'isconfigured'));
end
