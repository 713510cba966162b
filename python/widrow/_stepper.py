"""A dynamic model and its state, taken a sample at a time."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._arrays import Floats, is_numeric, to_array, to_floats

if TYPE_CHECKING:
    from ._series import BaseSeries


class Stepper:
    """Made by an estimator's stepper(). A classifier's outputs are probabilities."""

    def __init__(self, model: BaseSeries) -> None:
        self._model = model
        self._core = _core.SeriesStepper(model._predictor)

    def step(self, x: Any = (), y: Any = None) -> Any:
        """The prediction for the next sample, whose inputs are x, in order or by name.

        y is that sample's measured target, if it is known already. It bears only on later samples.
        """
        if isinstance(x, Mapping) or hasattr(x, "to_dict"):
            row = self._model._raw_inputs({name: [x[name]] for name in x.keys()})  # noqa: SIM118
        elif is_numeric(cells := to_array(x, "x").reshape(1, -1)):
            row = to_floats(cells, "x")
        else:
            row = self._model._raw_inputs(np.array([x], dtype=object))
        measured = np.empty((0, 0)) if y is None else to_floats(y, "y").reshape(1, -1)
        return self._shaped(self._core.run(row, measured))[0]

    def observe(self, y: Any) -> None:
        """Gives the measured target of the last step, once it is known."""
        self._core.observe(to_floats(y, "y").ravel())

    def run(self, X: Any = None, y: Any = None) -> Floats:
        """As step() for each row. y may end early, and has NaN where nothing was measured."""
        ((inputs, targets),) = self._model._raw_recordings(X, y)
        return self._shaped(self._core.run(inputs, targets))

    def reset(self) -> None:
        """Goes back to a cold start."""
        self._core.reset()

    @property
    def state(self) -> Floats:
        """All that the model remembers. Set it to go back to an earlier moment."""
        return self._core.state()

    @state.setter
    def state(self, values: Any) -> None:
        self._core.set_state(to_floats(values, "state").ravel())

    def _shaped(self, outputs: Floats) -> Floats:
        return outputs[:, 0] if self._model._flat and outputs.shape[1] == 1 else outputs
