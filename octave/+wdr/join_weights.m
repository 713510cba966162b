function [wb, learns] = join_weights(s)
  % The weights that learn as a column: for each layer its bias, input weights, then layer weights.
  % LEARNS marks them in [s.b, s.IW, s.LW].'.
  parts = [s.biases, s.inputWeights, s.layerWeights].';
  learns = ~cellfun('isempty', parts);
  learns(learns) = cellfun(@(part) part.learn, parts(learns));
  values = cellfun(@vec, [s.b, s.IW, s.LW].'(learns), 'UniformOutput', false);
  wb = vertcat(zeros(0, 1), values{:});
end
