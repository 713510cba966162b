% A published script, which is not part of the project, runs unchanged.

%!function file = article()
%!  file = fullfile(getenv('WIDROW_SOURCE_DIR'), '..', 'shared', 'reference', 'articles', 'xorNetwork.m');
%!endfunction

%!testif ; exist(article(), 'file')
%! % It holds two of its eight samples out at random, so some runs cannot learn all four cases.
%! solved = 0;
%! for run = 1:20
%!   evalc('source(article())');
%!   solved += all(abs(Y - T) < 1e-2);
%! end
%! assert(solved >= 8);
%! drawing = evalc('view(net)');
%! assert(regexp(drawing, 'Hidden Layer.*3 tansig.*Output Layer.*1 purelin'));
%! assert(tansig('active'), [-2 2]);
%! net = init(net);
%! assert(vecnorm(net.IW{1,1}, 2, 2), [2.4249; 2.4249; 2.4249], 5e-5);
