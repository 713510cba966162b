function C = pairwise(name, operation, A, B)
  % An operation on two sets of data, in which any dimension of 1 is repeated to match the other.
  if ~iscell(A) && ~iscell(B)
    C = operation(full(A), full(B));
    return
  end
  [A, B] = deal(wdr.as_cell(A), wdr.as_cell(B));
  if any(size(A) ~= size(B) & size(A) ~= 1 & size(B) ~= 1)
    error('widrow:error', '%s: the cells are %s and %s, but each dimension must be equal or 1', ...
        name, wdr.shape(A), wdr.shape(B));
  end
  both = zeros(size(A)) + zeros(size(B));
  spread = @(data) data(both + reshape(1:numel(data), size(data)));
  C = cellfun(operation, reshape(spread(A), size(both)), reshape(spread(B), size(both)), ...
      'UniformOutput', false);
end
