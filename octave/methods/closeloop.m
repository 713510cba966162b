function varargout = closeloop(varargin)
  % [net, Xi, Ai] = closeloop(net, Xi, Ai)
  %
  % Feed a network's outputs back in place of the measured ones, so that it predicts many steps
  % ahead. Each open feedback input becomes a layer weight. Delay states of the open network, such
  % as sim's final ones, become those from which the closed network goes on.
  %
  %   T = num2cell(sin(0.3 * (1:60)));
  %   net = narnet(1:2, 3);
  %   [Xs, Xi, Ai, Ts] = preparets(net, {}, {}, T);
  %   net = train(net, Xs, Ts, Xi, Ai);
  %   [Y, Xf, Af] = net(Xs, Xi, Ai);
  %   [closed, Xi, Ai] = closeloop(net, Xf, Af);
  %   forecast = closed(cell(0, 10), Xi, Ai);
  [varargout{1:max(nargout, 1)}] = wdr.switch_loops('open', 'closed', varargin{:});
end
