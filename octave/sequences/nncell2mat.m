function [x, heights, widths] = nncell2mat(X)
  % [x, heights, widths] = nncell2mat(X)
  %
  % Join a cell of signals and time steps into one matrix; mat2cell(x, heights, widths) undoes it.
  %
  %   x = nncell2mat({1, 2; [3; 4], [5; 6]})
  [x, form] = wdr.flatten(X, 'X');
  [heights, widths] = deal(form.sizes, repmat(form.samples, 1, form.steps));
end
