function [Y, wasMatrix] = tonndata(X, columnSamples = true, cellTime = true)
  % [Y, wasMatrix] = tonndata(X, columnSamples = true, cellTime = true)
  %
  % Put data in the form that networks take. columnSamples is false if X has a row for each sample.
  % With cellTime false, the samples of a matrix are time steps, and Y is a cell of them; a third
  % dimension, if there is one, is time instead. The columns of a cell are always time steps.
  %
  %   T = tonndata([10; 12; 11; 15], false, false)
  wasMatrix = ~iscell(X);
  has_pages = wasMatrix && ndims(X) == 3;
  if has_pages
    X = reshape(num2cell(X, [1 2]), 1, []);
  end
  Y = X;
  if ~columnSamples
    Y = wdr.each(@transpose, X);
  end
  if ~iscell(Y) && ~cellTime
    Y = con2seq(Y);
  end
end
