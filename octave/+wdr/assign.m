function s = assign(s, index, value)
  % net.PROPERTY... = value, on the struct inside a network.
  name = wdr.property_name(s, index(1).subs);
  switch name
    case 'input'
      s = wdr.assign(s, [substruct('.', 'inputs', '{}', {1}), index(2:end)], value);
      return
    case 'output'
      s = wdr.assign(s, [substruct('.', 'outputs', '{}', {find(s.outputConnect)}), ...
          index(2:end)], value);
      return
    case {'inputs', 'layers', 'outputs', 'biases', 'inputWeights', 'layerWeights'}
      s = wdr.refresh(assign_parts(s, name, index(2:end), value));
      return
  end

  value = wdr.replace(s.(name), index(2:end), value);
  switch name
    case {'numOutputs', 'numInputDelays', 'numLayerDelays', 'numFeedbackDelays', ...
        'numWeightElements'}
      error('widrow:error', 'net.%s follows from the other properties and cannot be set', name);
    case {'numInputs', 'numLayers'}
      s.(name) = wdr.counts(value, ['net.' name], 0);
      s = wdr.refresh(s);
    case {'biasConnect', 'inputConnect', 'layerConnect', 'outputConnect'}
      value = wdr.real_matrix(value, ['net.' name]);
      require_shape(value, s.(name), name);
      s.(name)(:) = value ~= 0;
      s = wdr.refresh(s);
    case {'IW', 'LW', 'b'}
      if ~iscell(value)
        error('widrow:error', 'net.%s is a cell; assign to one of its matrices, as net.%s{1}', ...
            name, name);
      end
      require_shape(value, s.(name), name);
      for k = 1:numel(value)
        what = sprintf('%s{%d,%d}', name, mod(k - 1, s.numLayers) + 1, ceil(k / s.numLayers));
        require_shape(value{k}, s.(name){k}, what);
        s.(name){k}(:) = wdr.real_matrix(value{k}, ['net.' what]);
      end
    case {'trainFcn', 'divideFcn', 'performFcn', 'adaptFcn'}
      [s.(name), s.(strrep(name, 'Fcn', 'Param'))] = wdr.function_name(name, value, true);
    case 'derivFcn'
      s.derivFcn = wdr.function_name(name, value);
    case 'initFcn'
      s.initFcn = wdr.function_name('networkInitFcn', value, true);
    case {'trainParam', 'divideParam', 'performParam', 'adaptParam'}
      s.(name) = checked_parameters(s, name, value);
    case 'divideMode'
      s.divideMode = validatestring(value, {'sample', 'time', 'sampletime', 'all', 'value', ...
          'none'}, 'net', name);
    otherwise
      s.(name) = value;
  end
end

function require_shape(value, present, what)
  if ~size_equal(value, present) && ~(isempty(value) && isempty(present))
    error('widrow:error', 'net.%s must be %s, not %s%s', what, wdr.shape(present), ...
        wdr.shape(value), ...
          merge(isempty(present), '; connect it and configure the network first', ...
                merge(isequal(size(value), fliplr(size(present))), '; transpose it', '')));
  end
end

function p = checked_parameters(s, name, value)
  % Parameters of other functions are kept and ignored. Any other name is likely a slip.
  if ~isstruct(value) || ~isscalar(value)
    error('widrow:error', 'net.%s must be a struct, not a %s %s', name, wdr.shape(value), ...
        class(value));
  end
  p = wdr.parameters(s.(name), {value}, true);
  if numfields(p) == numfields(s.(name))
    return
  end
  known = cellfun(@fieldnames, struct2cell(wdr.catalogue(strrep(name, 'Param', 'Fcn'))), ...
      'UniformOutput', false);
  known = [vertcat(known{:}); fieldnames(s.(name)); ...
           {'mem_reduc'}];
  for slip = setdiff(lower(fieldnames(p)), lower(known))(:).'
    warning('widrow:unusedParameter', 'net.%s.%s is not a parameter, and has no effect', name, ...
        slip{1});
  end
end

function s = assign_parts(s, group, index, value)
  % net.layers{i}.PROPERTY... = value, and the like. The subscript may pick several parts.
  if numel(index) < 2 || ~strcmp(index(1).type, '{}') || ~strcmp(index(2).type, '.')
    error('widrow:error', 'net.%s is set a property at a time, as net.%s{i}.name = value', ...
        group, group);
  end
  picked = reshape(1:numel(s.(group)), size(s.(group)))(index(1).subs{:});
  connected = picked(~cellfun('isempty', s.(group)(picked)));
  if isempty(connected)
    error('widrow:error', 'that element of net.%s is not connected; set its connection first', ...
        group);
  end
  for k = connected(:).'
    part = s.(group){k};
    name = wdr.property_name(part, index(2).subs);
    whole = wdr.replace(part.(name), index(3:end), value);
    if strcmp(name, 'feedbackMode')
      s = wdr.set_feedback(s, k, validatestring(merge(isempty(whole), 'none', whole), ...
          {'none', 'open', 'closed'}, 'net', name));
    elseif any(strcmp(group, {'inputs', 'outputs'}))
      s = wdr.set_signal(s, group, k, wdr.assign_part(part, group, name, whole));
    else
      s.(group){k} = wdr.assign_part(part, group, name, whole);
    end
  end
end
