function text = draw_text(s)
  % A network as boxes from top to bottom. An arrow joins a box to the one above if it reads that
  % one, and its other sources are named beside it.
  boxes = struct('lines', {}, 'sources', {}, 'tag', {}, 'note', {});
  for j = 1:s.numInputs
    boxes(end + 1) = struct('lines', {{sprintf('%s %d', s.inputs{j}.name, j), ...
        sprintf('size %d', s.inputs{j}.size)}}, ...
                            'sources', {{}}, 'tag', sprintf('input %d', j), 'note', '');
  end
  for i = 1:s.numLayers
    [name, lines, sources] = wdr.describe(s, i);
    boxes(end + 1) = struct('lines', {{name, strjoin(lines, ', ')}}, 'sources', {sources}, ...
        'tag', sprintf('layer %d', i), 'note', '');
    if s.outputConnect(i)
      boxes(end).note = sprintf('--> %s, size %d', s.outputs{i}.name, s.outputs{i}.size);
    end
  end
  text = sprintf('%s\n\n', s.name);
  length_of = @(line) sum(line < 128 | line >= 192);  % UTF-8 characters
  width = max([0, cellfun(length_of, [{}, boxes.lines])]);
  edge = ['  +' repmat('-', 1, width + 2) "+\n"];
  row = @(line, note) [deblank(['  | ' line blanks(width - length_of(line)) ' | ' note]) "\n"];
  above = '';
  for box = boxes
    others = box.sources(~strcmp(box.sources, above));
    if numel(others) < numel(box.sources)
      text = [text blanks(4 + floor(width / 2)) "|\n" blanks(4 + floor(width / 2)) "v\n"];
    end
    text = [text edge row(box.lines{1}, merge(isempty(others), '', ...
        ['<-- ' strjoin(others, ', ')])) ...
            row(box.lines{2}, box.note) edge];
    above = box.tag;
  end
end
