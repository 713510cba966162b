function net = over_time(s)
  % The network of a layered struct that has been given delays: it divides its data by time step.
  s.divideMode = 'time';
  s.plotFcns = [s.plotFcns, {'plotresponse', 'ploterrcorr', 'plotinerrcorr'}];
  net = network(wdr.with_learning(s, 'learngdm'));
end
