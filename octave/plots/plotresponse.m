function varargout = plotresponse(varargin)
  % plotresponse(T, Y)
  % plotresponse(T1, name1, T2, name2, ..., Y, 'outputIndex', 1, 'sampleIndex', 1)
  %
  % Draw a series' targets and a network's outputs against time, and their errors below. Several
  % sets of targets, such as T times each of tr's masks, get a colour each.
  %
  %   plotresponse({1, 2, 4, 3}, {1.1, 2.2, 3.5, 3});
  is_option = cellfun(@(value) ischar(value) && any(strcmpi(value, {'outputIndex', 'sampleIndex'})), varargin);
  last = find([is_option, true], 1) - 1;
  p = wdr.parameters(struct('outputIndex', 1, 'sampleIndex', 1), varargin(last + 1:end));
  is_name = cellfun('ischar', varargin(1:last));
  data = cellfun(@(D) wdr.one_series(D, 'the data', p.outputIndex, p.sampleIndex), ...
      varargin(~is_name), 'UniformOutput', false);
  if numel(data) < 2
    print_usage();
  end
  [y, names] = deal(data{end}, [varargin(is_name), repmat({'Targets'}, size(data))]);
  cellfun(@(t) wdr.require_same_samples(y, t, 'Y'), data);

  varargout = {wdr.new_figure('Response')}(1:nargout);
  limits = [0, numel(y) + 1];
  above = axes('Position', [0.16 0.42 0.8 0.47], 'Box', 'on', 'XLim', limits, ...
      'YLim', wdr.padded_limits([data{:}]) * [1 -0.15; 0 1.15]);
  below = axes('Position', [0.16 0.14 0.8 0.2], 'Box', 'on', 'XLim', limits);
  handles = line(above, 1:numel(y), y, 'Color', 'k');
  line(below, limits, [0 0], 'Color', 'k');
  for k = 1:numel(data) - 1
    dots = {'LineStyle', 'none', 'Marker', '.', 'MarkerSize', 8, 'Color', wdr.set_colours()};
    dots{end} = dots{end}(mod(k - 1, 3) + 1, :);
    handles(end + 1) = line(above, 1:numel(y), data{k}, dots{:});
    line(below, 1:numel(y), data{k} - y, dots{:});
  end
  legend(above, handles, [{'Outputs'}, names(1:numel(data) - 1)], 'Interpreter', 'none', ...
      'Location', 'north', 'Orientation', 'horizontal', 'Box', 'off');
  reach = str2double(sprintf('%.1g', max([abs(vertcat(data{:}) - y)(:); eps])));
  set(below, 'YLim', [-1.5 1.5] * reach, 'YTick', [-1 0 1] * reach);
  title(above, sprintf('Response of output %d', p.outputIndex));
  ylabel(above, 'Output and target');
  ylabel(below, 'Error');
  xlabel(below, 'Time step');
end
