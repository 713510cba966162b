function [elements, samples, steps, signals] = nnsize(X)
  % [elements, samples, steps, signals] = nnsize(X)
  %
  % The dimensions of data: the rows of each signal's matrices, their columns, and the columns and
  % rows of the cell that holds them. A matrix is one signal at one time step.
  %
  %   [elements, samples, steps, signals] = nnsize(nndata([2; 3], 4, 5))
  X = wdr.as_cell(X);
  [signals, steps] = size(X);
  [elements, samples] = deal(zeros(signals, 1), 0);
  if ~isempty(X)
    [elements, samples] = deal(cellfun('size', X(:, 1), 1), columns(X{1}));
  end
end
