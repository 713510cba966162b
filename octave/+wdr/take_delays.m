function [given, delays] = take_delays(given, count)
  % Part an old constructor's COUNT lists of delays from the arguments that newff would take.
  place = 2 - wdr.is_old_form(given, count) + (1:count);
  given(end + 1:place(end)) = {[]};
  delays = given(place);
  given(place) = [];
end
