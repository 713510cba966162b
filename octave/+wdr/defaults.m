function varargout = defaults(name, given, varargin)
  % The arguments GIVEN to the function NAME, with a default for each that is left out or [].
  if numel(given) > numel(varargin)
    error('widrow:error', '%s got %d arguments too many; see help %s', name, ...
        numel(given) - numel(varargin), name);
  end
  varargout = varargin;
  is_given = ~cellfun('isempty', given);
  varargout(is_given) = given(is_given);
end
