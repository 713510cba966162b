function s = with_learning(s, learnFcn)
  % Give every weight and bias one learning function.
  [name, parameters] = wdr.function_name('learnFcn', learnFcn);
  for group = {'biases', 'inputWeights', 'layerWeights'}
    for k = find(~cellfun('isempty', s.(group{1})(:).'))
      s.(group{1}){k}.learnFcn = name;
      s.(group{1}){k}.learnParam = parameters;
    end
  end
end
