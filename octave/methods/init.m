function net = init(net)
  % net = init(net)
  %
  % Draw new weights and biases. A layer whose initFcn is 'initnw' gets Nguyen and Widrow's, which
  % spread its units over the range of its inputs; with 'initwb' each weight's own initFcn is used.
  % The draws follow Octave's generator, so rng(1) makes them repeatable.
  if ~isempty(getfield(wdr.state(net), 'initFcn'))
    net = initlay(net);
  end
end
