% Results from the toolbox's manuals and from textbooks, or derived from their formulas.

%!shared X
%! X = [1 2 4; 1 1 1; 3 2 2; 0 0 0];

%!test
%! net = network(1, 1, 1, 1, 0, 1);
%! net.inputs{1}.size = 2;
%! net.layers{1}.size = 1;
%! net.IW{1} = [1 2];
%! assert(net([1 2 2 3; 2 1 3 1]), [5 4 8 5]);

%!test
%! net = newff([-1 1; -1 1], [3 1]);
%! assert(vecnorm(net.IW{1}, 2, 2), 2.424871 * [1; 1; 1], 1e-6);
%! assert(abs(net.b{1}), 2.424871 * [1; 0; 1], 1e-6);
%! assert([norm(net.LW{2,1}), net.b{2}], [1.4 0], 1e-12);

%!test
%! net = configure(fitnet(10), 1:20, (1:20) .^ 2);
%! assert(abs(net.IW{1}), 14 * ones(10, 1), 1e-12);
%! assert(abs(net.b{1}(1:3)), [14; 10.8889; 7.7778], 1e-4);

%!test
%! net = newff([-2 2], [2 1], {'logsig', 'purelin'});
%! net = setwb(net, [-0.48 -0.13 -0.27 -0.41 0.48 0.09 -0.17]);
%! assert(net(1), 0.446, 5e-4);

%!test
%! [Y, s] = removeconstantrows(X);
%! assert({Y, s.keep, s.remove}, {X([1 3], :), [1 3], [2 4]});
%! assert(removeconstantrows('reverse', Y, s), X);

%!test
%! [Y, s] = mapminmax(X);
%! assert(Y, [-1 -1/3 1; 1 1 1; 1 -1 -1; 0 0 0], 1e-15);
%! assert(mapminmax('apply', [5 2 3; 1 1 1; 6 7 3; 0 0 0], s)([1 3], :), [5/3 -1/3 1/3; 7 9 1], 1e-15);

%!assert(mapstd([1 2 4]), [-0.8729 -0.2182 1.0911], 1e-4)
%!assert(cellfun('numel', nthargout(1:3, @dividerand, 252)), [176 38 38])
%!assert(cellfun('numel', nthargout(1:3, @dividerand, 150)), [104 23 23])
%!assert(softmax([0; 1; -0.5; 0.5]), [0.1674; 0.4551; 0.1015; 0.2760], 1e-4)
%!assert(crossentropy(patternnet(), eye(2), [0.8 0.4; 0.2 0.6]), 0.183492, 1e-6)
%!assert(crossentropy(patternnet(), [1 0], [0.8 0.4]), 0.366985, 1e-6)
%!assert(cellfun(@(f) f([1 2 3], [1.5 2 2]), {@mse, @mae, @sse}), [0.416667 0.5 1.25], 1e-6)
%!assert(mse(fitnet(), [1 2 3], [1.5 2 2], [1 1 0.5]), 0.25)
%!assert(fixunknowns([4 NaN 6 5]), [4 5 6 5; 1 0 1 1])
%!assert(feedforwardnet().numWeightElements, 10)
%!assert(size(feedforwardnet().LW{2,1}), [0 10])

%!test
%! x = rand(2, 40);
%! [net, tr] = train(fitnet(20), x, randn(1, 40));
%! assert({tr.stop, tr.num_epochs}, {'Validation stop.', tr.best_epoch + 6});
%! assert(tr.val_fail(end-6:end), 0:6);
