"""Opens a .widrow file, whatever it holds."""

import os
from typing import Any

from . import _core, _fitted
from ._memories import Boltzmann, Hopfield
from .control import Policy


def load(path: str | os.PathLike[str]) -> Any:
    """The fitted estimator, memory or policy in a .widrow file, whichever interface wrote it."""
    content = _core.archive_content(path)
    if content == "hopfield":
        return Hopfield()._adopt(_core.Hopfield.load(path))
    if content == "boltzmann":
        machine = _core.Boltzmann.load(path)
        weights, _, visible = machine.parts()
        return Boltzmann(len(weights) - visible)._adopt(machine)
    if content == "policy":
        return Policy(_core.Policy.load(path))
    return _fitted.load(path)
