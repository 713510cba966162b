function C = seq2con(S)
  % C = seq2con(S)
  %
  % Turn the time steps of a cell into the columns of a matrix. C is a cell, with one matrix for
  % each signal.
  %
  %   C = seq2con({1, 2, 3});
  %   C{1}
  [x, form] = wdr.flatten(S, 'S');
  C = mat2cell(x, form.sizes);
end
