% The package as installed: its help, its example, and how it lives in Octave's process.

%!function [status, output] = in_new_octave(code)
%!  file = [tempname() '.m'];
%!  handle = fopen(file, 'w');
%!  fputs(handle, ["pkg('local_list', getenv('WIDROW_PACKAGE_LIST')); pkg load widrow\n" code]);
%!  fclose(handle);
%!  [status, output] = system(sprintf('"%s" --norc --no-history --quiet --interactive --no-line-editing < "%s" 2>&1', ...
%!                                    fullfile(OCTAVE_EXEC_HOME, 'bin', 'octave-cli'), file));
%!  delete(file);
%!endfunction

%!test
%! for file = {dir(fullfile(fileparts(which('fitnet')), '*.m')).name, 'network.m'}
%!   name = file{1}(1:end-2);
%!   assert(name(1) == '_' || ~isempty(strfind(get_help_text(name), name)), 'no help for %s', name);
%! end

%!function run_example(code)
%!  evalc(code);
%!endfunction

%!test  # the example in each help text runs; plots.tst runs those that draw
%! count = 0;
%! for file = {dir(fullfile(fileparts(which('fitnet')), '*.m')).name}
%!   lines = regexp(get_help_text(file{1}(1:end-2)), '^   (\S.*)$', 'match', 'lineanchors', 'dotexceptnewline');
%!   if ~isempty(lines) && ~strncmp(file{1}, 'plot', 4)
%!     run_example(strjoin(lines, "\n"));
%!     count++;
%!   end
%! end
%! assert(count > 120);

%!test  # nothing that exists is said to be missing
%! names = regexprep({dir(fullfile(fileparts(which('fitnet')), '*.m')).name}, '\.m$', '');
%! assert(names(cellfun(@(name) any(strfind(__widrow_missing__(name), 'in widrow')), names)), cell(1, 0));

%!testif ; exist('/proc/self/maps', 'file')  # it runs its own copy of the library
%! tansig(0);
%! folders = unique(regexp(fileread('/proc/self/maps'), '/[^\n]*(?=/libwidrow\.so)', 'match'));
%! assert(folders, {canonicalize_file_name(fileparts(which('fitnet')))});

%!test
%! evalc('source(fullfile(getenv(''WIDROW_SOURCE_DIR''), ''examples'', ''xor_network.m''))');
%! assert(outputs, [0 1 1 0], 1e-3);

%!test
%! evalc('source(fullfile(getenv(''WIDROW_SOURCE_DIR''), ''examples'', ''narx_forecast.m''))');
%! assert(errors(2) < min(errors(1), 0.05));

%!testif ; any(strcmp(available_graphics_toolkits(), 'gnuplot'))  # what view draws on a display
%! warning('off', 'Octave:gnuplot-graphics', 'local');
%! set(0, 'DefaultFigureVisible', 'off');
%! drawing = wdr.draw_figure(struct(cascadeforwardnet([3 4])));
%! assert(ismember({'3 tansig', '4 tansig', 'Output'}, get(findall(drawing, 'type', 'text'), 'string')));
%! close(drawing);

%!test  # unloading, with the library's threads alive
%! code = "x = rand(4, 5000); n = fitnet(20); n.trainParam.epochs = 2; n = train(n, x, sum(x)); disp(columns(n(x)))\n";
%! [status, output] = in_new_octave([code "clear all\n" code "pkg unload widrow\n"]);
%! assert({status, numel(strfind(output, '5000'))}, {0, 2});

%!testif ; isunix()  # Ctrl-C ends an endless run, and the network is as it was
%! [status, output] = in_new_octave([ ...
%!   "x = rand(4, 5000); t = randn(1, 5000); n = configure(fitnet(20, 'trainrp'), x, t); before = n(x);\n" ...
%!   "n.trainParam.epochs = Inf; n.trainParam.min_grad = 0; n.divideFcn = '';\n" ...
%!   "system(sprintf('sleep 1; kill -INT %d', getpid()), false, 'async'); n = train(n, x, t); disp(['not ' 'stopped'])\n" ...
%!   "printf('same: %d\\n', isequal(n(x), before))\n"]);
%! assert({status, regexp(output, 'same: 1|not stopped', 'match')}, {0, {'same: 1'}});

%!testif ; exist('/usr/share/doc/libeigen3-dev/copyright', 'file')
%! notices = fileread(fullfile(fileparts(which('fitnet')), 'doc', 'THIRD-PARTY-NOTICES'));
%! assert(~isempty(strfind(notices, fileread('/usr/share/doc/libeigen3-dev/copyright'))));

%!error <simplefit_dataset is not built yet> simplefit_dataset()
