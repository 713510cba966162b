% The transfer, process, dividing and performance functions, called by themselves.

%!test
%! n = [-800 -3 -1 -0.4 0 0.3 1 2.5 800 NaN];
%! keep_nan = 0 * n;
%! formulas = struct('tansig', tanh(n), 'logsig', 1 ./ (1 + exp(-n)), 'purelin', n, 'poslin', max(n, 0), ...
%!   'elliotsig', n ./ (1 + abs(n)), 'radbas', exp(-n .^ 2), 'tribas', max(1 - abs(n), 0), ...
%!   'satlin', min(max(n, 0), 1), 'satlins', min(max(n, -1), 1), 'hardlim', n >= 0, 'hardlims', 2 * (n >= 0) - 1);
%! for [expected, name] = formulas
%!   assert(feval(name, n), expected + keep_nan, 1e-15);
%!   m = [-2.2 -0.6 0.3; 0.7 1.4 3];
%!   assert(feval(name, 'dn', m), (feval(name, m + 1e-6) - feval(name, m - 1e-6)) / 2e-6, 1e-8);
%! end
%!assert(compet([1 5; 3 5; 2 0]), [0 1; 1 0; 0 0])
%!assert(size(tansig(ones(2, 3, 4))), [2 3 4])
%!assert(size(softmax(zeros(0, 3))), [0 3])
%!assert({logsig('active'), logsig('output'), purelin('active')}, {[-4 4], [0 1], [-Inf Inf]})
%!assert(softmax('dn', [0; 0]), {[1 -1; -1 1] / 4})

%!test  # reversing undoes applying, with gaps and constant rows
%! for trial = 1:20
%!   x = 10 ^ randi([-3 3]) * randn(randi(4), 9);
%!   x(end + 1, :) = 7;
%!   x(1, randi(9)) = NaN;
%!   for f = {@mapminmax, @mapstd, @removeconstantrows, @fixunknowns}
%!     [y, s] = f{1}(x);
%!     assert(f{1}('apply', x, s), y);
%!     assert(f{1}('reverse', y, s), x, 1e-9);
%!   end
%! end
%!test
%! x = randn(3, 3) * randn(3, 50);
%! [y, s] = processpca(x);
%! assert(y * y.', diag(sort(eig(x * x.'), 'descend')), 1e-9);
%! assert(processpca('reverse', y, s), x, 1e-12);
%! assert(rows(processpca([x; x(1, :)], 1e-9)), 3);
%!test
%! [~, s] = mapminmax([1 2 3]);
%! s.ymin = 0;
%! assert({mapminmax([1 2 3], s), mapminmax([1 2 3], 0, 1), mapminmax([1 2 3], 'YMin', 0)}, repmat({[0 0.5 1]}, 1, 3));
%!assert(mapminmax({1, 2, 3}), {-1, 0, 1})
%!assert(mapminmax(uint8([0 100 200])), [-1 0 1])
%!test
%! p = [1 2 4; 5 5 5];
%! [pn, low, high, tn, tlow, thigh] = premnmx(p, [0 5 10]);
%! assert({tramnmx(p, low, high), postmnmx(pn, low, high), tn, postmnmx(tn, tlow, thigh)}, {pn, p, [-1 0 1], [0 5 10]}, 1e-15);
%! [pn, m, d] = prestd(p);
%! assert({pn, poststd(pn, m, d), d}, {mapstd(p), p, std(p, 0, 2)}, 1e-15);

%!test  # every sample goes to one set
%! for count = [0:12, 101]
%!   for f = {@dividerand, @divideblock, @divideint, @dividetrain}
%!     sets = nthargout(1:3, f{1}, count);
%!     assert(sort([sets{:}]), 1:count);
%!     assert(all(cellfun('issorted', sets)));
%!   end
%! end
%!assert(nthargout(1:3, @divideblock, 10, 60, 20, 20), {1:6, 7:8, 9:10})
%!assert(nthargout(1:3, @divideint, 6, 1, 1, 1), {[1 4], [2 5], [3 6]})
%!assert(nthargout(1:3, @divideind, 5, 1:3, 4, 5:9), {1:3, 4, 5})
%!assert(nthargout(1:6, @divideind, [4 5 6; 7 8 9], 1, 2, 3), {[4; 7], [5; 8], [6; 9], 1, 2, 3})

%!assert(mse([1 NaN 3]), 5)
%!assert(mse({1, 2; [0; 0], [1; 1]}), 7 / 6)
%!assert(mse([0 10], [1 10], 'normalization', 'standard'), 0.02, 1e-15)
%!assert(mae([0 10], [1 10], 'normalization', 'percent'), 0.05, 1e-15)
%!assert(sse([1 2; 3 4], zeros(2), [1; 0]), 5)
%!assert(vec2ind(ind2vec([1 3 2 3])), [1 3 2 3])
%!assert(size(ind2vec([1 2], 4)), [4 2])
%!assert(minmax([1 NaN 3; 6 5 4]), [1 3; 4 6])
%!assert({vecnorm(randnr(2, 3), 2, 2), vecnorm(randnc(2, 3)), midpoint(2, [0 1; 2 6])}, {[1; 1], [1 1 1], [0.5 4; 0.5 4]}, 1e-15)
