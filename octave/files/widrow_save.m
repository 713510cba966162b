function widrow_save(net, file, varargin)
  % widrow_save(net, file, 'inputs', names, 'targets', names, 'classes', names)
  %
  % Write a network as a .widrow model file, for widrow's command line, Python and C++. The names
  % are cells of text, and are optional: inputs are x1, x2, ... and targets y, or y1, y2, .... A
  % softmax network is saved as a classifier of one target, whose classes are 1, 2, .... A model
  % from widrow_load may stand in place of net. To keep a network for Octave itself, use save.
  if nargin < 2 || ~ischar(file)
    print_usage();
  elseif isstruct(net) && isfield(net, 'bytes') && nargin == 2
    __widrow__('write_model', tilde_expand(file), net.bytes);
    return
  end
  s = wdr.state(net);
  numbered = @(prefix, count) arrayfun(@(k) sprintf('%s%d', prefix, k), 1:count, ...
      'UniformOutput', false);
  outputs = sum(wdr.sizes(s.outputs));
  classifies = s.numOutputs == 1 && strcmp(s.layers{s.outputConnect}.transferFcn, 'softmax') && ...
      s.output.processedSize > 1;
  names = struct('inputs', {numbered('x', sum(wdr.sizes(s.inputs)))}, ...
                 'targets', {merge(classifies || outputs == 1, {'y'}, numbered('y', outputs))}, ...
                 'classes', {numbered('', classifies * outputs)});
  names = structfun(@cellstr, wdr.parameters(names, varargin), 'UniformOutput', false);
  all_names = [names.inputs(:); names.targets(:)];
  if numel(unique(all_names)) < numel(all_names) || ...
      numel(unique(names.classes)) < numel(names.classes)
    error('widrow:error', 'widrow_save: a name is given twice');
  elseif classifies == isempty(names.classes)
    error('widrow:error', 'widrow_save: a softmax output of two or more rows has classes, and no other has');
  end
  ranges = cellfun(@(input) input.range, s.inputs, 'UniformOutput', false);
  names.ranges = vertcat(ranges{:}).';
  __widrow__('write_model', tilde_expand(file), __widrow__('pack_model', s, names));
end
