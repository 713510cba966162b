% The functions that arrange, combine and measure sequence data.

%!assert(gadd({1, 2, 3}, {[10; 20]}), {[11; 21], [12; 22], [13; 23]})
%!assert(gsubtract({1; 2}, {10, 20}), {-9, -19; -8, -18})
%!assert(gmultiply([1 2 3], [1; 2]), [1 2 3; 2 4 6])
%!assert(gdivide({4, [6 8]}, 2), {2, [3 4]})
%!assert(gsubtract(ind2vec([1 2]), [1 1]), [0 -1; -1 0])
%!assert({gnegate({1, 2}), gsqrt({4; 9})}, {{-1, -2}, {2; 3}})
%!error <1x3 and 1x2> gadd({1, 2, 3}, {1, 2})

%!test  # what is got can be set, and the parts join into the whole
%! for trial = 1:10
%!   [elements, samples, steps] = deal(1 + randi(3, 2, 1), 1 + randi(3), 1 + randi(3));
%!   X = nndata(elements, samples, steps);
%!   assert(nthargout(1:4, @nnsize, X), {elements, samples, steps, 2});
%!   assert({numelements(X), numsamples(X), numtimesteps(X), numsignals(X)}, {elements, samples, steps, 2});
%!   assert(catsamples(getsamples(X, 1), getsamples(X, 2:samples)), X);
%!   assert(cattimesteps(gettimesteps(X, 1), gettimesteps(X, 2:steps)), X);
%!   assert(catsignals(getsignals(X, 1), getsignals(X, 2)), X);
%!   assert(getelements(catelements(getelements(X, 2), X), 1), getelements(X, 2));
%!   Y = nndata(elements, samples, steps);
%!   for axis = {'elements', 'samples', 'signals', 'timesteps'}
%!     [get, set] = deal(str2func(['get' axis{1}]), str2func(['set' axis{1}]));
%!     changed = set(X, 2, get(Y, 2));
%!     assert({get(changed, 1), get(changed, 2)}, {get(X, 1), get(Y, 2)});
%!   end
%!   assert(con2seq(seq2con(X), steps), X);
%!   assert(mat2cell(nthargout(1:3, @nncell2mat, X){:}), X);
%! end

%!assert(catsamples({1, 2, 3}, {4, 5}, 'pad'), {[1 4], [2 5], [3 NaN]})
%!assert(catsamples({1, 2}, {4}, 'pad', 0), {[1 4], [2 0]})
%!error <1x3 and 1x2> catsamples({1, 2, 3}, {4, 5})
%!assert(con2seq([1 2; 3 4]), {[1; 3], [2; 4]})
%!assert(con2seq(5), {5})
%!assert(seq2con({int8(1), 2.5, true, sparse(4)}), {[1 2.5 1 4]})
%!error <S\{1,2\} is 2x1 but must be 1x1> seq2con({1, [2; 3]})
%!error <each element of S must be a matrix of real numbers, not a 1x1 char> seq2con({1, 'a'})
%!assert(seq2con({1, 2; 3, 4}), {[1 2]; [3 4]})
%!error <1x3.*2 equal steps> con2seq(1:3, 2)
%!assert(extendts({1}, 2, 7), {1, 7, 7})
%!assert(tapdelay({1, 2, 3, 4}, 1, 4, [0 2]), [4; 2])
%!assert(nthargout(1:2, @tonndata, [1 2; 3 4; 5 6], false, false), {{[1; 2], [3; 4], [5; 6]}, true})
%!assert(tonndata([1 2 3], true, false), {1, 2, 3})
%!assert(tonndata({[1 2], [3 4]}, false, true), {[1; 2], [3; 4]})
%!assert(fromnndata({[1; 2], [3; 4], [5; 6]}, true, false, false), [1 2; 3 4; 5 6])
%!assert(cellfun(@(f) f({1, [NaN -3]}), {@sumsqr, @sumabs, @meansqr, @meanabs, @numfinite, @numnan}), [10 4 5 2 2 1])

%!test  # nncorr, by its definition
%! [a, b] = deal(randn(2, 12), randn(1, 12));
%! lags = -14:14;
%! plain = arrayfun(@(k) sum(a(2, max(1, 1 + k):min(12, 12 + k)) .* b(max(1, 1 - k):min(12, 12 - k))), lags);
%! C = nncorr(con2seq(a), con2seq(b), 14);
%! assert({size(C), C{2}}, {[2 1], plain}, 1e-12);
%! assert(nncorr(a(2, :), b, 14, 'biased'), plain / 12, 1e-12);
%! assert(nncorr(a(2, :), b, 3, 'unbiased'), plain(12:18) ./ (12 - abs(-3:3)), 1e-12);
%! assert(nncorr(b, b, 2, 'coeff')(3), 1, 1e-12);

%!assert(combvec([1 2 3], [10 20]), [1 2 3 1 2 3; 10 10 10 20 20 20])
%!assert({normr([3 4; 0 0]), normc([3; 4])}, {[0.6 0.8; sqrt([0.5 0.5])], [0.6; 0.8]}, 1e-15)
%!test
%! x = nngenc([0 100; 5 6], 3, 200, 0.1);
%! assert(std(x(:, 1:3:end), 0, 2), [0.1; 0.1], 0.03);
