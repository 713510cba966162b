function X = fromnndata(Y, toMatrix = false, columnSamples = true, cellTime = true)
  % X = fromnndata(Y, toMatrix = false, columnSamples = true, cellTime = true)
  %
  % Undo tonndata. With toMatrix true or cellTime false, the time steps become the samples of one
  % matrix. columnSamples is false for a row for each sample.
  %
  %   x = fromnndata({10, 12, 11, 15}, true, false, false)
  X = Y;
  if toMatrix || ~cellTime
    X = wdr.flatten(Y, 'Y');
  end
  if ~columnSamples
    X = wdr.each(@transpose, X);
  end
  if ~toMatrix
    X = wdr.as_cell(X);
  end
end
