function varargout = plottrainstate(tr)
  % plottrainstate(tr)
  %
  % Draw what the trainer kept track of, such as the gradient and mu, against the epoch.
  %
  %   [~, tr] = train(fitnet(3), 1:30, sqrt(1:30));
  %   plottrainstate(tr);
  varargout = {wdr.new_figure('Training state')}(1:nargout);
  names = tr.states(~ismember(tr.states, {'epoch', 'time', 'perf', 'vperf', 'tperf'}));
  height = 0.9 / max(numel(names), 1);
  for k = 1:numel(names)
    axes('Position', [0.18, 1.05 - k * height, 0.77, height - 0.09]);
    values = tr.(names{k});
    plot(tr.epoch, values, 'LineWidth', 2);
    set(gca(), 'YScale', merge(all(values > 0), 'log', 'linear'));
    ylabel(names{k}, 'Interpreter', 'none');
  end
  xlabel('Epoch');
end
