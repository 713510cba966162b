function text = shape(value)
  % A value's size, such as '2x3'.
  text = sprintf('%dx', size(value))(1:end-1);
end
