"""The search for the inputs that give a model's best prediction."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from . import _core
from ._columns import to_column
from ._inputs import Inputs
from ._options import to_settings
from ._table import to_table
from ._wording import reword

#: For each name, its (low, high). None leaves an end open.
Ranges = Mapping[str, tuple[Any, Any]]


class Optimum(NamedTuple):
    """The best inputs by name, and for each target A, A_predicted, A_lower and A_upper.

    `interval` is the level of those bounds, or None if the model has none. `notes` says what held
    the search back.
    """

    inputs: dict[str, Any]
    predictions: dict[str, Any]
    interval: float | None
    notes: list[str]


def _entries(option: str, given: Mapping[str, Any] | None) -> Mapping[str, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise TypeError(f"{option} is {given!r} but must be a dict whose keys are names")
    return given or {}


def _word(name: str, value: Any, as_text: bool = False) -> str:
    """A value as it would be read in a column of X."""
    column = to_column(name, [value], as_text)
    if np.isnan(column.values[0]):
        raise ValueError(f"the value for {name!r} is {value!r}, which is missing; give a known one")
    return column.levels[0] if column.levels else repr(float(column.values[0]))


def _range_words(option: str, ranges: Ranges | None) -> list[str]:
    words = []
    for name, ends in _entries(option, ranges).items():
        if np.shape(ends) != (2,):
            raise TypeError(
                f"{option}[{name!r}] is {ends!r} but must be (low, high), with None for an open end"
            )
        low, high = ("" if end is None else _word(name, end) for end in ends)
        if low and high and ends[0] > ends[1]:
            raise ValueError(f"{option}[{name!r}] is {ends!r}, whose low end is above its high end")
        words.append(f"{name}={low}:{high}")
    return words


def find_optimum(
    inputs: Inputs,
    threads: int,
    *,
    hit: Mapping[str, float] | None,
    fix: Mapping[str, Any] | None,
    bound: Ranges | None,
    limit: Ranges | None,
    **options: object,
) -> Optimum:
    texts = {inputs.names[j] for j in inputs.texts}
    options.update(
        hit=[f"{name}={_word(name, v)}" for name, v in _entries("hit", hit).items()] or None,
        fix=[f"{name}={_word(name, v, name in texts)}" for name, v in _entries("fix", fix).items()],
        bound=_range_words("bound", bound),
        limit=_range_words("limit", limit),
    )
    *tables, level, notes = _core.find_optimum(inputs.predictor, to_settings(options), threads)
    best, predictions = (
        {name: cells.item() for name, cells in to_table(columns).data.items()}  # type: ignore[arg-type]
        for columns in tables
    )
    return Optimum(best, predictions, level, [reword(note) for note in notes])
