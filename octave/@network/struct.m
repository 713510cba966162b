function s = struct(net, varargin)
  % s = struct(net) gives the properties as a plain struct; network(s) turns it back.
  if nargin == 1
    s = net.state;
  else
    s = builtin('struct', net, varargin{:});
  end
end
