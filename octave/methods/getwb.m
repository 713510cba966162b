function wb = getwb(net)
  % wb = getwb(net)
  %
  % The weights and biases that learn, as one column: for each layer its bias, its input weights and
  % its layer weights, each column by column.
  wb = wdr.join_weights(wdr.state(net));
end
