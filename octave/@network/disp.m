function text = disp(net)
  % List a network's properties.
  s = net.state;
  lines = sprintf('  Neural network\n\n');
  for name = fieldnames(s).'
    value = s.(name{1});
    if ischar(value)
      shown = ['''' value ''''];
    elseif isstruct(value) && isscalar(value)
      shown = ['{' strjoin(fieldnames(value).', ', ') '}'];
    elseif (isnumeric(value) || islogical(value)) && ismatrix(value) && numel(value) <= 64
      shown = mat2str(double(value));
    else
      shown = sprintf('[%s %s]', wdr.shape(value), class(value));
    end
    lines = [lines, sprintf('%20s: %s\n', name{1}, shown)];
  end
  if nargout > 0
    text = lines;
  else
    puts(lines);
  end
end
