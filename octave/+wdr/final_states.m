function [Xf, Af] = final_states(s, data, af, form)
  % The delay states after a run on DATA that left the layers' in AF, in the form of the inputs.
  history = [data.xi, data.x(:, max(end - columns(data.xi), 0) + 1:end)];
  form.steps = s.numInputDelays;
  Xf = wdr.unflatten(history(:, end - columns(data.xi) + 1:end), form, wdr.sizes(s.inputs));
  form.steps = s.numLayerDelays;
  Af = wdr.unflatten(af, form, wdr.sizes(s.layers));
end
