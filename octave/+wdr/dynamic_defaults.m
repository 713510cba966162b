function varargout = dynamic_defaults(name, given, lists, varargin)
  % As defaults, but the first LISTS arguments, which are delays, and the hidden sizes after them
  % may be empty in earnest.
  [varargout{1:nargout}] = wdr.defaults(name, given, varargin{:});
  kept = 1:min(numel(given), lists + 1);
  varargout(kept) = given(kept);
end
