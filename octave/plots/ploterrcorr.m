function varargout = ploterrcorr(E, varargin)
  % ploterrcorr(E, 'outputIndex', 1)
  %
  % Draw the autocorrelation of a series of errors. Bars beyond the dashed limits, other than at lag
  % 0, show something that the network has not learnt.
  %
  %   ploterrcorr(num2cell(randn(1, 100)));
  p = wdr.parameters(struct('outputIndex', 1, 'sampleIndex', 1), varargin);
  e = wdr.one_series(E, 'E', p.outputIndex, p.sampleIndex);
  varargout = {wdr.new_figure('Error autocorrelation')}(1:nargout);
  wdr.draw_correlation(e, e, sprintf('Autocorrelation of error %d', p.outputIndex));
end
