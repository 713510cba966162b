#include "convert.h"
#include "widrow/distance/som.h"

namespace widrow::python {

void bind_maps(nb::module_& module) {
  // The units' positions, and their mean distances to their neighbours' weights.
  module.def(
      "map_layout",
      [](std::vector<Index> shape, const std::string& topology, bool toroidal, Matrix weights) {
        const Som map{
            MapGrid(std::move(shape), from_name<Topology>("topology", topology), toroidal),
            std::move(weights)};
        if (map.weights.rows() != map.grid.units())
          throw nb::value_error("each unit needs weights");
        return std::pair(map.grid.positions(), map.u_matrix());
      },
      "shape"_a, "topology"_a, "toroidal"_a, "weights"_a);
}

}  // namespace widrow::python
