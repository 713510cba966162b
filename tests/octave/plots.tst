% What the plots draw. They need a graphics toolkit, but no display.

%!function quietly()
%!  warning('off', 'Octave:gnuplot-graphics');
%!  set(0, 'DefaultFigureVisible', 'off');
%!  close('all');
%!endfunction

%!function run_example(code)
%!  evalc(code);
%!endfunction

%!testif ; ~isempty(available_graphics_toolkits())  # the example in each help text draws something
%! for file = {dir(fullfile(fileparts(which('fitnet')), 'plot*.m')).name}
%!   quietly();
%!   run_example(strjoin(regexp(get_help_text(file{1}(1:end-2)), '^   \S.*$', 'match', 'lineanchors', 'dotexceptnewline'), "\n"));
%!   assert(~isempty(findall(gcf(), 'type', 'line', '-or', 'type', 'patch')), '%s', file{1});
%! end

%!testif ; ~isempty(available_graphics_toolkits())  # a boundary lies where it should, and replaces the last
%! quietly();
%! plotpv([0 0 1 1; 0 1 0 1], [0 0 0 1]);
%! old = plotpc([0 0], 0);
%! h = plotpc([2 1; 1 0], [-2.5; -0.5], old);
%! points = @(h) [get(h, 'XData')(:), get(h, 'YData')(:), get(h, 'ZData')(:)].';
%! assert({[2 1] * points(h(1)), [1 0] * points(h(2))}, {[2.5 2.5], [0.5 0.5]}, 1e-12);
%! assert(numel(findall(gca(), 'type', 'line')), 4);
%! plotpv(eye(3), [0 1 0]);
%! assert([1 2 3] * points(plotpc([1 2 3], -3)), 3 * ones(1, 6), 1e-12);

%!testif ; ~isempty(available_graphics_toolkits())
%! quietly();
%! x = rand(2, 50);
%! net = train(selforgmap([3 2], 10, 3, 'gridtop'), x);
%! plotsomhits(net, x);
%! assert(sort(str2double(get(findobj(gca(), 'type', 'text'), 'string'))), sort(sum(net(x), 2)));
%! plotsomnd(net);
%! apart = dist(net.IW{1}.')(triu(net.layers{1}.distances == 1));
%! assert(get(findobj(gca(), 'FaceColor', 'flat'), 'FaceVertexCData'), apart, 1e-12);

%!testif ; ~isempty(available_graphics_toolkits())
%! quietly();
%! [~, tr] = train(fitnet(3), 1:30, sqrt(1:30));
%! plotperform(tr);
%! assert(get(findobj(gca(), 'LineWidth', 2), 'YData'), {tr.tperf; tr.vperf; tr.perf});
%! plotresponse({1, NaN}, 'Training', {NaN, 5}, 'Test', {2, 3});
%! assert(any(cellfun(@(y) isequaln(y, [NaN 2]), get(findall(gcf(), 'type', 'line'), 'YData'))));
