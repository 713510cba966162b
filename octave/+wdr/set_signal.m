function s = set_signal(s, group, k, signal)
  % Replace an input or an output, and bring its layer and its partner in feedback into line.
  s.(group){k} = signal;
  if strcmp(group, 'inputs')
    k = signal.feedbackOutput;
    if isempty(k)
      return
    end
    s.outputs{k} = wdr.share_processing(signal, s.outputs{k});
  end
  if s.layers{k}.size ~= signal.processedSize
    s.layers{k} = wdr.assign_part(s.layers{k}, 'layers', 'size', signal.processedSize);
  end
end
