function to = share_processing(from, to)
  % A fed-back output and its input are one signal, and are processed alike.
  for name = {'size', 'range', 'processFcns', 'processParams', 'processSettings', ...
      'processedSize', 'processedRange', 'isConfigured'}
    to.(name{1}) = from.(name{1});
  end
end
