"""Classical neural networks, fast. Rows are samples, and NaN means missing."""

from . import _core, _generated, control, rules, solve
from ._base import NotFittedError
from ._core import Diverged, Figure
from ._generated import *
from ._least_squares import LeastSquaresResult, least_squares
from ._load import load
from ._memories import Boltzmann, Hopfield, Recall
from ._neighbors import Neighbors
from ._network import Connection, Input, Layer, Network, mlp
from ._optimum import Optimum
from ._page import Page
from ._report import Epoch, Report
from ._stepper import Stepper
from ._table import Table, read_table

__version__: str = _core.version()
__all__ = [
    "Boltzmann",
    "Connection",
    "Diverged",
    "Epoch",
    "Figure",
    "Hopfield",
    "Input",
    "Layer",
    "LeastSquaresResult",
    "Neighbors",
    "Network",
    "NotFittedError",
    "Optimum",
    "Page",
    "Recall",
    "Report",
    "Stepper",
    "Table",
    "control",
    "least_squares",
    "load",
    "mlp",
    "read_table",
    "rules",
    "solve",
]
__all__ += _generated.__all__
