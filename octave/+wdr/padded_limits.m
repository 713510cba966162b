function limits = padded_limits(x)
  % Axis limits that leave a margin about each row of X, in the form that axis takes.
  range = minmax(x);
  range(~isfinite(range)) = 0;
  width = diff(range, 1, 2);
  limits = reshape((range + merge(width > 0, 0.15 * width, 1) * [-1 1]).', 1, []);
end
