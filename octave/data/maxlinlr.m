function rate = maxlinlr(P, bias = '')
  % rate = maxlinlr(P),  or maxlinlr(P, 'bias') for a layer that has one
  %
  % The greatest learning rate at which a linear layer trains stably on the inputs P.
  %
  %   rate = maxlinlr([1 2 -4 7; 0.1 3 10 6], 'bias')
  x = wdr.flatten(P, 'P');
  if ~isempty(bias)
    validatestring(bias, {'bias'}, 'maxlinlr');
    x(end + 1, :) = 1;
  end
  rate = 0.9999 / norm(x) ^ 2;
end
