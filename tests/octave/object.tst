% The network object: its properties, simulation, and Octave's own save and load.

%!shared x, t, net
%! x = 5 + randn(3, 30);
%! t = [100 * x(1, :); x(2, :) .* x(3, :)];
%! net = configure(fitnet([4 3]), x, t);

%!test  # against the formula
%! a = 2 * (x - min(x, [], 2)) ./ range(x, 2) - 1;
%! a = net.LW{3,2} * tanh(net.LW{2,1} * tanh(net.IW{1} * a + net.b{1}) + net.b{2}) + net.b{3};
%! assert(net(x), (a + 1) / 2 .* range(t, 2) + min(t, [], 2), 1e-11);
%! assert(sim(net, x), net(x));
%! assert(net(x(:, end)), net(x)(:, end));
%! assert(net(x, 'useGPU', 'yes'), net(x));
%! assert(net(repmat(x, 1, 1200)), repmat(net(x), 1, 1200));
%! assert(size(net(zeros(3, 0))), [2 0]);

%!test  # random graphs with several inputs and outputs, against a plain loop
%! for trial = 1:10
%!   n = randi([2 4]);
%!   g = network(2, n, rand(n, 1) > 0.3, [ones(n, 1), rand(n, 1) > 0.5], tril(rand(n) > 0.4, -1), [rand(1, n - 1) > 0.5, 1]);
%!   g.inputs{1}.size = 2;
%!   g.inputs{2}.size = 1;
%!   for i = 1:n
%!     g.layers{i}.size = randi(3);
%!     g.layers{i}.transferFcn = {'tansig', 'logsig', 'purelin', 'radbas'}{randi(4)};
%!   end
%!   g = setwb(g, randn(g.numWeightElements, 1));
%!   p = {randn(2, 5); randn(1, 5)};
%!   a = cell(n, 1);
%!   for i = 1:n
%!     sum_in = [g.IW{i, :}, g.LW{i, :}, g.b{i}] * vertcat(p{g.inputConnect(i, :)}, a{g.layerConnect(i, :)}, ones(g.biasConnect(i), 5));
%!     a{i} = feval(g.layers{i}.transferFcn, sum_in);
%!   end
%!   assert(g(p), a(g.outputConnect), 1e-12);
%!   assert(g(cell2mat(p)), cell2mat(a(g.outputConnect)), 1e-12);
%! end

%!test
%! [y, xf, af] = net(num2cell(x, 1));
%! assert({y, size(xf), size(af)}, {num2cell(net(x), 1), [1 0], [3 0]});
%! assert(isnan(net([x(:, 1), [1; NaN; 1]])), logical([0 1; 0 1]));
%! assert(net(int8(x)), net(round(x)));

%!test  # a changed copy is not served the original's compiled graph
%! before = net(x);
%! copy = net;
%! for k = 1:20
%!   copy.b{3}(1) += 1;
%!   assert(copy(x)(1, :), before(1, :) + k * range(t(1, :)) / 2, 1e-9);
%! end
%! assert(net(x), before);

%!test  # any case, at every depth
%! n = net;
%! n.TRAINPARAM.Epochs = 5;
%! n.Layers{end}.TransferFcn = 'LogSig';
%! n.iw{1,1}(end, :) = [1 2 3];
%! n.divideFcn = 'divideInd';
%! n.divideparam.trainind = 1:3;
%! assert({n.trainParam.epochs, n.layers{3}.transferfcn, n.Iw{1}(4, :), n.divideParam.trainInd}, {5, 'logsig', [1 2 3], 1:3});
%! assert({n.IW(1), n.biases{1,1}.size, n.LW{2}, n.input.size, n.output.size}, {{n.IW{1}}, 4, n.LW{2,1}, 3, 2});
%! assert(size(vertcat(n.b{:})), [9 1]);
%! n.layers{:}.transferFcn = 'radbas';
%! assert(cellfun(@(layer) layer.transferFcn, n.layers, 'UniformOutput', false), repmat({'radbas'}, 3, 1));
%! assert(isfield(n, 'IW') && isprop(n, 'trainFcn') && ~isfield(n, 'state'));

%!test  # what follows from an assignment
%! n = net;
%! n.layers{1}.size = 6;
%! assert({n.IW{1}, n.b{1}, n.LW{2,1}, n.LW{3,2}}, {zeros(6, 3), zeros(6, 1), zeros(3, 6), net.LW{3,2}});
%! n.inputWeights{1,1}.delays = 0:2;
%! assert({size(n.IW{1}), n.numInputDelays}, {[6 9], 2});
%! n.layerConnect(3, 1) = true;
%! n.biasConnect(2) = false;
%! assert({n.LW{3,1}, n.b{2}, n.biases{2}}, {zeros(2, 6), [], []});
%! n.numLayers = 4;
%! assert({size(n.LW), n.layers{4}.transferFcn}, {[4 4], 'purelin'});
%! n.trainParam.epochs = 3;
%! n.trainFcn = 'trainscg';
%! assert(n.trainParam, trainscg('defaults'));

%!test
%! wb = getwb(net);
%! assert(wb, [net.b{1}; net.IW{1}(:); net.b{2}; net.LW{2,1}(:); net.b{3}; net.LW{3,2}(:)]);
%! assert(getwb(setwb(net, 2 * wb.')), 2 * wb);
%! assert(formwb(net, net.b, net.IW, net.LW), wb);
%! n = net;
%! n.inputWeights{1}.learn = false;
%! assert(setwb(n, zeros(numel(wb) - 12, 1)).IW, net.IW);

%!test  # constant rows are dropped, and come back
%! n = configure(fitnet(2), [x; ones(1, 30)], [7 * ones(1, 30); t]);
%! assert({n.input.size, columns(n.IW{1}), n.layers{2}.size, n([x; x(1, :)])(1, :)}, {4, 3, 2, 7 * ones(1, 30)});
%! assert(isconfigured(n) && ~isconfigured(unconfigure(n)) && ~isconfigured(init(fitnet())));

%!test  # the two forms of newff
%! old = newff(minmax(x), [5 2]);
%! assert({old.layers{2}.transferFcn, old.divideFcn, old.input.processFcns, size(old(x))}, {'tansig', '', cell(1, 0), [2 30]});
%! new = newff(x, t, [5 4], {'logsig'}, 'trainrp');
%! assert({new.layers{1}.transferFcn, new.layers{3}.transferFcn, new.trainFcn, new.divideFcn, size(new(x))}, ...
%!        {'logsig', 'purelin', 'trainrp', 'dividerand', [2 30]});
%! assert(newcf(x, t, 3).inputConnect, [true; true]);
%! assert(newpr(x, t > 30, 3).trainFcn, 'trainscg');
%! assert(cascadeforwardnet([2 2]).layerConnect, logical([0 0 0; 1 0 0; 1 1 0]));

%!test
%! for format = {'-text', '-binary', '-v7'}
%!   file = tempname();
%!   save(format{1}, file, 'net');
%!   loaded = load(file).net;
%!   delete(file);
%!   assert(loaded(x), net(x));
%!   loaded.layers{1}.size = 2;
%!   loaded.trainParam.epochs = 2;
%!   assert(size(train(init(loaded), x, t)(x)), [2 30]);
%! end

%!test  # a network saved before layers had topologies and outputs had feedback
%! s = struct(net);
%! s.layers{1} = rmfield(s.layers{1}, {'topologyFcn', 'positions', 'distanceFcn', 'distances'});
%! s.outputs{3} = rmfield(s.outputs{3}, {'feedbackMode', 'feedbackInput', 'feedbackDelay'});
%! [old, file] = deal(network(s), tempname());
%! save(file, 'old');
%! loaded = load(file).old;
%! delete(file);
%! assert(struct(loaded), struct(net));

%!assert(regexp(evalc('net'), 'net =.*numLayers: 3.*trainFcn: ''trainlm'''))
%!assert(regexp(evalc('view(cascadeforwardnet(7))'), '7 tansig.*v.*<-- input 1.*--> Output'))
