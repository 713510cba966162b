"""The self-organising map as an estimator."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Floats
from ._clusterer import BaseClusterer, to_indices


class BaseSom(BaseClusterer):
    _attributes = (
        BaseClusterer._attributes
        + """\
    weights_ : ndarray of shape shape_ + (features,)
        Each unit's weights, in the inputs' units.
    shape_ : tuple of int
        The map's sizes. Units are numbered as the cells of an array of this shape.
    positions_ : ndarray of shape shape_ + (dimensions,)
        Each unit's x, y and z, where neighbours are 1 apart.
    u_matrix_ : ndarray of shape shape_
        Each unit's mean distance to its neighbours, after scaling.
    unit_clusters_ : ndarray of shape shape_
        Each unit's cluster.
"""
    )

    def winners(self, X: Any) -> NDArray[np.intp]:
        """The number of each row's nearest unit; -1 for a row with no values."""
        return to_indices(self._column(X, "unit"))

    def hits(self, X: Any) -> NDArray[np.intp]:
        """How many of the rows each unit wins, in the map's shape."""
        units, shape = self.winners(X), self.shape_
        return np.bincount(units[units >= 0], minlength=int(np.prod(shape))).reshape(shape)

    def transform(self, X: Any) -> Floats:
        """Each row's position on the map."""
        outputs = self.outputs(X)
        return np.column_stack([outputs[name] for name in self._transformed_names()])

    def fill_missing(self, X: Any) -> Floats:
        """A column for each input, in which a missing number is that of the row's nearest unit.

        A category is its place in the input's levels, and is not filled in.
        """
        filled, units = self._raw(X).copy(), self.winners(X)
        weights = self._predictor.decode_features(self.model_["weights"])
        for j, feature in enumerate(self.encoding_["features"]):
            if feature["kind"] == "value":
                column = filled[:, feature["variable"]]
                gaps = np.isnan(column) & (units >= 0)
                column[gaps] = weights[units[gaps], j]
        return filled

    def quantization_error(self, X: Any) -> float:
        """The mean distance from a row to its nearest unit, after scaling."""
        return self.measures(X)["quantization_error"]

    def topographic_error(self, X: Any) -> float:
        """The share of rows whose two nearest units do not touch."""
        return self.measures(X)["topographic_error"]

    @property
    def shape_(self) -> tuple[int, ...]:
        return tuple(self.model_["shape"])

    @property
    def weights_(self) -> Floats:
        return self._predictor.decode_features(self.model_["weights"]).reshape(*self.shape_, -1)

    @property
    def positions_(self) -> Floats:
        return self._layout()[0].reshape(*self.shape_, -1)

    @property
    def u_matrix_(self) -> Floats:
        return self._layout()[1].reshape(self.shape_)

    @property
    def unit_clusters_(self) -> NDArray[np.intp]:
        return to_indices(self.model_["unit_clusters"]).reshape(self.shape_)

    def _layout(self) -> tuple[Floats, Floats]:
        model = self.model_
        return _core.map_layout(*(model[k] for k in ("shape", "topology", "toroidal", "weights")))

    def _transformed_names(self) -> list[str]:
        return [name for name in self._output_names if name in ("map_x", "map_y", "map_z")]
