% Runs each exported function in the current folder on the rows in its .x file.
for file = dir('m*.m')'
  name = file.name(1:end - 2);
  about = feval(name);
  in = fopen([name '.x']);
  x = fread(in, [numel(about.inputs), Inf], 'double');
  fclose(in);

  results = cell(nargout(name), 1);
  [results{:}] = feval(name, x);
  assert(feval(name, x(:, 1)), results{1}(:, 1), 1e-12);
  out = fopen([name '.out'], 'w');
  fwrite(out, vertcat(results{:}), 'double');
  fclose(out);

  out = fopen([name '.names'], 'w');
  for text = about.inputs
    fwrite(out, [uint8(text{1}), 0]);
  end
  fclose(out);
end
