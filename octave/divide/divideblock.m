function varargout = divideblock(varargin)
  % [trainInd, valInd, testInd] = divideblock(Q, trainRatio, valRatio, testRatio)
  %
  % As dividerand, but in three blocks: training first and test last.
  varargout = wdr.divide('divideblock', @(count, p) mat2cell(1:count, 1, ...
      wdr.set_sizes(count, p)), varargin{:});
end
