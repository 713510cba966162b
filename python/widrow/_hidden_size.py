"""Rules of thumb for the size of hidden layers."""

import operator
from typing import NamedTuple

from . import _core


class HiddenSizeRules(NamedTuple):
    #: The size should lie between those of the input and the output.
    between: tuple[int, int]
    #: Two thirds of the inputs, plus the outputs.
    two_thirds: int
    #: It should be less than twice the inputs.
    most: int
    #: A size for each layer, going from the input's to the output's by a constant factor.
    tapered: list[int]


def hidden_size_rules(inputs: int, outputs: int, layers: int = 1) -> HiddenSizeRules:
    """The traditional first guesses. NetRegressor compares sizes on held-out rows instead."""
    low, high, two_thirds, most, tapered = _core.hidden_size_rules(
        operator.index(inputs), operator.index(outputs), operator.index(layers)
    )
    return HiddenSizeRules((low, high), two_thirds, most, tapered)
