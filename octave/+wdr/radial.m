function net = radial(name, x, centres, spread, LW, b, transferFcn = 'purelin', weightFcn = 'dotprod')
  % A layer of Gaussians that fall to a half at SPREAD from the columns of CENTRES, and an output
  % layer with the weights LW and, unless it is empty, the bias B. X gives the inputs' ranges.
  s = wdr.chain(name, [columns(centres), rows(LW)], {'radbas', transferFcn}, [true, ~isempty(b)]);
  s.inputs{1} = wdr.configure_signal(s.inputs{1}, x);
  s.initFcn = '';
  [s.inputWeights{1}.weightFcn, s.layers{1}.netInputFcn] = deal('dist', 'netprod');
  s.layerWeights{2, 1}.weightFcn = weightFcn;
  [s.IW{1}, s.LW{2, 1}] = deal(centres.', LW);
  s.b = {repmat(sqrt(log(2)) / spread, columns(centres), 1); b};
  net = network(wdr.refresh(s));
end
