function varargout = plotinerrcorr(X, E, varargin)
  % plotinerrcorr(X, E, 'inputIndex', 1, 'outputIndex', 1)
  %
  % Draw the correlation of a series of errors with an input, at each lag. Bars beyond the dashed
  % limits suggest that the network needs more input delays.
  %
  %   plotinerrcorr(num2cell(rand(1, 100)), num2cell(randn(1, 100)));
  p = wdr.parameters(struct('inputIndex', 1, 'outputIndex', 1, 'sampleIndex', 1), varargin);
  x = wdr.one_series(X, 'X', p.inputIndex, p.sampleIndex);
  e = wdr.one_series(E, 'E', p.outputIndex, p.sampleIndex);
  wdr.require_same_samples(x, e, 'X');
  varargout = {wdr.new_figure('Input-error correlation')}(1:nargout);
  wdr.draw_correlation(e, x, sprintf('Correlation of error %d with input %d', p.outputIndex, ...
      p.inputIndex));
end
