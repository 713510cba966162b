function colours = set_colours()
  % For the training, validation and test sets, a row each.
  colours = [0 0.45 0.70; 0 0.62 0.45; 0.84 0.37 0];
end
