function s = set_feedback(s, i, mode)
  % Give the output of layer I the feedback mode 'none', 'open' or 'closed'. An open loop has an
  % input of its own, whose weights a closed loop has on the layer itself.
  was = s.outputs{i}.feedbackMode;
  if strcmp(was, mode)
    return
  elseif strcmp(was, 'open')
    s = close_loop(s, i, strcmp(mode, 'closed'));
  elseif strcmp(mode, 'open')
    s = open_loop(s, i, strcmp(was, 'closed'));
  end
  s.outputs{i}.feedbackMode = mode;
  s = wdr.refresh(s);
end

function s = close_loop(s, i, keeps_weights)
  j = s.outputs{i}.feedbackInput;
  for to = find(s.inputConnect(:, j).' & keeps_weights)
    if s.layerConnect(to, i)
      error('widrow:error', 'the loop cannot be closed, since layer %d already reads layer %d', to, i);
    end
    [s.layerConnect(to, i), s.LW{to, i}] = deal(true, s.IW{to, j});
    s.layerWeights{to, i} = s.inputWeights{to, j};
    s.layerWeights{to, i}.delays += s.outputs{i}.feedbackDelay;
    if any(s.layerWeights{to, i}.delays < 1)
      error('widrow:error', 'the loop cannot be closed with the feedback delays %s; each must be 1 or more', ...
          mat2str(s.layerWeights{to, i}.delays));
    end
  end
  s.inputs(j, :) = [];
  for name = {'inputConnect', 'inputWeights', 'IW'}
    s.(name{1})(:, j) = [];
  end
  s.numInputs -= 1;
  s.outputs{i}.feedbackInput = [];
  for other = find(s.outputConnect)
    s.outputs{other}.feedbackInput -= s.outputs{other}.feedbackInput > j;
  end
end

function s = open_loop(s, i, takes_weights)
  j = s.numInputs + 1;
  [s.numInputs, s.outputs{i}.feedbackInput, s.outputs{i}.feedbackMode] = deal(j, j, 'open');
  s = wdr.refresh(s);
  s.inputs{j}.name = s.outputs{i}.name;
  for to = find(s.layerConnect(:, i).' & takes_weights)
    part = s.layerWeights{to, i};
    if all(part.delays >= max(s.outputs{i}.feedbackDelay, 1))
      part.delays -= s.outputs{i}.feedbackDelay;
      [s.inputConnect(to, j), s.inputWeights{to, j}, s.IW{to, j}] = deal(true, part, s.LW{to, i});
      s.layerConnect(to, i) = false;
    end
  end
end
