% Whole scripts, in the styles that people write.

%!function quietly()
%!  warning('off', 'Octave:gnuplot-graphics');
%!  set(0, 'DefaultFigureVisible', 'off');
%!  close('all');
%!endfunction

%!test  # a time-series script of the kind that an app writes, on columns of data
%! input = rand(300, 2);
%! target = filter([0 1], [1 -0.7], input(:, 1) .* input(:, 2));
%! X = tonndata(input, false, false);
%! T = tonndata(target, false, false);
%! net = narxnet(1:2, 1:2, 5, 'open', 'trainlm');
%! net.inputs{1}.processFcns = {'removeconstantrows', 'mapminmax'};
%! net.inputs{2}.processFcns = {'removeconstantrows', 'mapminmax'};
%! [x, xi, ai, t] = preparets(net, X, {}, T);
%! net.divideFcn = 'dividerand';
%! net.divideMode = 'value';
%! net.divideParam.trainRatio = 70/100;
%! net.plotFcns = {'plotperform', 'plottrainstate', 'plotresponse', 'ploterrcorr', 'plotinerrcorr'};
%! net.trainParam.epochs = 60;
%! [net, tr] = train(net, x, t, xi, ai);
%! y = net(x, xi, ai);
%! e = gsubtract(t, y);
%! assert(perform(net, gmultiply(t, tr.testMask), y) < 1e-4);
%! evalc('view(net)');
%! netc = closeloop(net);
%! netc.name = [net.name ' - Closed Loop'];
%! [xc, xic, aic, tc] = preparets(netc, X, {}, T);
%! assert(perform(net, tc, netc(xc, xic, aic)) < 1e-4);
%! numTimesteps = size(x, 2);
%! known = 1:(numTimesteps - 5);
%! predicted = (numTimesteps - 4):numTimesteps;
%! [x1, xio, aio] = preparets(net, X(:, known), {}, T(:, known));
%! [y1, xfo, afo] = net(x1, xio, aio);
%! [netc, xic, aic] = closeloop(net, xfo, afo);
%! [y2, xfc, afc] = netc(X(1, predicted), xic, aic);
%! assert(perform(net, T(1, predicted), y2) < 1e-4);
%! nets = removedelay(net);
%! [xs, xis, ais, ts] = preparets(nets, X, {}, T);
%! assert(perform(nets, ts, nets(xs, xis, ais)), mse(e), -1e-6);

%!test  # an Elman network in the old style, with samples as columns
%! p = rand(3, 40);
%! t = [mean(p); p(1, :) .* p(2, :)];
%! [pn, minp, maxp, tn, mint, maxt] = premnmx(p, t);
%! net = newelm(minmax(pn), [8, 2], {'tansig', 'purelin'});
%! net.trainparam.epochs = 500;
%! net.trainparam.show = 20;
%! net = init(net);
%! net = train(net, pn, tn);
%! assert(mse(postmnmx(sim(net, pn), mint, maxt) - t) < 0.005);

%!test  # cancelling noise with an adaptive filter
%! time = 0:0.01:20;
%! signal = sin(5 * time);
%! noise = rands(1, numel(time));
%! heard = signal + filter([0.8 0.3], 1, noise);
%! net = newlin([-1 1], 1, [0 1], 0.01);
%! [net, y, e, pf] = adapt(net, con2seq(noise), con2seq(heard));
%! cleaned = cat(2, e{:});
%! assert(mse(cleaned(1000:end) - signal(1000:end)) < 0.1 * var(heard - signal));

%!test  # choosing a spread in a loop
%! p = 4 * rand(1, 80);
%! for k = 1:3
%!   net = newgrnn(p(1:60), sin(p(1:60)), 10 ^ (k - 2));
%!   errors(k) = mse(sim(net, p(61:80)) - sin(p(61:80)));
%! end
%! assert(issorted(errors) && errors(1) < 0.01);

%!testif ; ~isempty(available_graphics_toolkits())  # a perceptron, watched as it learns
%! quietly();
%! P = [-0.5 -0.5 0.3 -0.1; -0.5 0.5 -0.5 1.0];
%! T = [1 1 0 0];
%! net = newp([-1 1; -1 1], 1);
%! plotpv(P, T);
%! line = plotpc(net.IW{1}, net.b{1});
%! E = 1;
%! net.adaptParam.passes = 3;
%! while sse(E)
%!   [net, Y, E] = adapt(net, P, T);
%!   line = plotpc(net.iw{1, 1}, net.b{1}, line);
%! end
%! assert(sim(net, P), T);

%!testif ; ~isempty(available_graphics_toolkits())  # clustering
%! quietly();
%! x = nngenc([0 1; 0 1; 0 1], 4, 25, 0.01);
%! net = selforgmap([4 4]);
%! [net, tr] = train(net, x);
%! classes = reshape(vec2ind(net(x)), 4, 25);
%! assert(isempty(intersect(classes(1, :), classes(2, :))));
%! figure, plotsomtop(net)
%! figure, plotsomplanes(net)
%! figure, plotsompos(net, x)
%! figure, plotsom(net.iw{1, 1}, net.layers{1}.distances)
%! assert(numel(get(0, 'children')), 4);
