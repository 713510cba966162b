#include <algorithm>
#include <cmath>
#include <map>

#include "report/svg/draw.h"
#include "report/svg/text.h"

namespace widrow::report {
namespace {

constexpr double widest_unit_name = 190;

/// A layer that is too large ends in a place for dots.
Index units_drawn(const Diagram::Layer& layer) {
  return layer.size > Diagram::most_units ? Diagram::most_units - 1 : layer.size;
}

double room_for_names(const Diagram::Layer& layer) {
  double widest = 24;
  for (Index unit = 0; unit < std::min(std::ssize(layer.names), units_drawn(layer)); ++unit)
    widest = std::max(widest, text_width(layer.names[unit], tick_size));
  return std::min(widest, widest_unit_name) + 18;
}

/// Links of like sign and strength share a path. The strongest are drawn last.
template <class PlaceOf>
void draw_links(Canvas& canvas, const Diagram& diagram, const PlaceOf& place_of) {
  constexpr int grades = 8;
  std::vector<Diagram::Link> links = diagram.links;
  std::erase_if(links, [&](const Diagram::Link& link) {
    return link.from_unit >= units_drawn(diagram.layers[link.from_layer]) ||
           link.to_unit >= units_drawn(diagram.layers[link.to_layer]) ||
           !std::isnormal(link.weight);
  });
  double largest = 0;
  for (const Diagram::Link& link : links) largest = std::max(largest, std::abs(link.weight));
  std::map<std::pair<double, bool>, std::string> paths;
  for (const Diagram::Link& link : links)
    paths[{std::ceil(grades * std::abs(link.weight) / largest) / grades, link.weight < 0}] +=
        path_through(
            {place_of(link.from_layer, link.from_unit), place_of(link.to_layer, link.to_unit)});
  for (const auto& [kind, path] : paths) {
    const auto [strength, is_negative] = kind;
    canvas.add(R"(<path d="{}" stroke="{}" stroke-width="{:.2f}" stroke-opacity="{:.2f}"/>)", path,
               hues[is_negative].light, 0.2 + 2 * strength, 0.12 + 0.8 * strength);
  }
}

}  // namespace

Drawing draw(const Diagram& diagram) {
  constexpr double top = 42;
  const std::vector<Diagram::Layer>& layers = diagram.layers;
  const auto places_in = [](const Diagram::Layer& layer) {
    return std::min(layer.size, Diagram::most_units);
  };
  const Index tallest = places_in(std::ranges::max(layers, {}, places_in));
  const double height = std::max(200.0, 15.0 * tallest);
  const double left = room_for_names(layers.front());
  const double right = room_for_names(layers.back());
  const double gaps = std::max<Index>(1, std::ssize(layers) - 1);
  const double step = std::clamp((wide_figure_width - left - right) / gaps, 70.0, 260.0);
  const auto place_of = [&](Index layer, Index unit) {
    const Index count = places_in(layers[layer]);
    return Point{left + step * layer,
                 top + height / 2 + std::min(height / count, 44.0) * (unit - (count - 1) / 2.0)};
  };

  Canvas canvas;
  draw_links(canvas, diagram, place_of);
  for (Index number = 0; const Diagram::Layer& layer : layers) {
    canvas.text({place_of(number, 0).x, 20}, {layer.title, fmt::format("({})", layer.size)},
                {.size = label_size});
    for (Index unit = 0; unit < places_in(layer); ++unit) {
      const auto [x, y] = place_of(number, unit);
      if (unit == units_drawn(layer)) {
        canvas.text({x - 3, y + 2}, {"…"}, {.size = 14, .angle = -90});
        continue;
      }
      canvas.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="5" fill="{}" stroke="{}"/>)", x, y,
                 paper.light, ink.light);
      if (!layer.names.empty())
        canvas.text({number == 0 ? x - 10 : x + 10, y},
                    wrapped(layer.names[unit], widest_unit_name, tick_size,
                            height / places_in(layer) > 27 ? 2 : 1),
                    {.anchor = number == 0 ? "end" : "start"});
    }
    ++number;
  }
  const double width = left + step * gaps + right;
  const double key = top + height + 18;
  for (const int sign : {0, 1}) {
    const double x = width / 2 - 115 + 120 * sign;
    canvas.line({x, key}, {x + 20, key}, hues[sign], 2);
    canvas.text({x + 24, key}, {sign == 0 ? "Positive weight" : "Negative weight"},
                {.anchor = "start"});
  }
  return canvas.finish(width, key + 14);
}

}  // namespace widrow::report
