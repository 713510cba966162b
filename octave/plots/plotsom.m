function plotsom(W, D, reach = 1)
  % plotsom(W, D, reach = 1),  plotsom(positions)
  %
  % Draw a map's units at their weights W, a row each, joining those whose distance in D is within
  % reach. Given a topology's positions alone, it draws that grid.
  %
  %   plotsom(hextop([5 4]));
  newplot();
  if nargin == 1
    wdr.draw_net(W, dist(W));
    names = {'Unit positions', 'position(1,i)', 'position(2,i)'};
  elseif ~isequal(size(D), [rows(W), rows(W)])
    error('widrow:error', 'plotsom: W is %s and D is %s, but they must be SxR and SxS', ...
        wdr.shape(W), wdr.shape(D));
  else
    wdr.draw_net(W.', D, reach);
    names = {'Weight vectors', 'W(i,1)', 'W(i,2)'};
  end
  box('on');
  title(names{1});
  xlabel(names{2});
  ylabel(names{3});
end
