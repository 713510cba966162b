function D = linkdist(varargin)
  % D = linkdist(positions)
  %
  % The fewest steps between each two columns of positions, where a step joins units that are at
  % most 1 apart. It is the number of units where there is no path.
  %
  %   linkdist(hextop([3 2]))
  D = wdr.weigh('linkdist', 'link', [], varargin{:});
end
