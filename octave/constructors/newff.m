function net = newff(varargin)
  % net = newff(P, T, hiddenSizes, TF, trainFcn, learnFcn, performFcn, inputFcns, outputFcns, divideFcn)
  % net = newff(ranges, layerSizes, TF, trainFcn, learnFcn, performFcn)
  %
  % A feed-forward network, ready to simulate. TF is a cell of transfer functions, one a layer; it
  % and what follows may be left out. The first form is feedforwardnet configured for P and T. In
  % the second, ranges is minmax(P), layerSizes ends with the output's, every layer is tansig unless
  % TF says otherwise, and the data is neither scaled nor divided.
  net = wdr.old_layered('Custom Neural Network', false, varargin);
end
