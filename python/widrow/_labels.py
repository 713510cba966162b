"""Labels of any type, as the library's classes and back."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Floats, is_missing, is_numeric
from ._columns import Column


def _distinct(cells: NDArray[Any]) -> NDArray[Any]:
    if cells.dtype.kind != "O":
        return np.unique(cells[cells == cells])  # noqa: PLR0124
    labels = [label for label in dict.fromkeys(cells) if not is_missing(label)]
    try:
        labels.sort()
    except TypeError:
        labels.sort(key=repr)
    return np.fromiter(labels, dtype=object, count=len(labels))


def _keys(labels: NDArray[Any]) -> list[Any]:
    """What the model file holds for each: a number if float64 has it exactly, else its text."""
    values = labels.tolist()
    for value in values:
        if isinstance(value, float | np.floating) and not float(value).is_integer():
            raise ValueError(
                f"Unknown label type: continuous. y holds {value}; use a regressor for a quantity, "
                "or give the classes as text"
            )
    numbers = int | float | np.integer | np.floating | np.bool_
    if labels.dtype.kind in "biufO" and all(
        isinstance(value, numbers) and abs(float(value)) < 2**53 for value in values
    ):
        return [float(value) for value in values]
    texts = [str(label) for label in labels]
    return texts if len(set(texts)) == len(texts) else [repr(label) for label in labels]


class Labels:
    """One target's classes, in the order of `classes_`."""

    def __init__(self, classes: NDArray[Any], keys: list[Any] | None = None) -> None:
        self.classes = classes
        self.keys = _keys(classes) if keys is None else keys
        #: For each class of the model, its place in `classes`. Some may have had no weight.
        self.places = np.arange(len(classes))

    @classmethod
    def of_cells(cls, cells: NDArray[Any]) -> Labels:
        return cls(_distinct(cells))

    @classmethod
    def of_target(cls, target: dict[str, Any]) -> Labels:
        if "codes" not in target:
            return cls(np.array(target["levels"], dtype=object), target["levels"])
        codes = np.array(target["codes"], dtype=np.float64)
        whole = all(code.is_integer() and abs(code) < 2**53 for code in codes.tolist())
        return cls(codes.astype(np.int64) if whole else codes, codes.tolist())

    def match(self, target: dict[str, Any]) -> None:
        place = {key: number for number, key in enumerate(self.keys)}
        self.places = np.array([place[key] for key in target.get("codes", target["levels"])])

    def levels_of(self, cells: NDArray[Any]) -> Floats:
        """Each cell's class in the model: -1 if it has none, and NaN if the cell is missing."""
        if is_numeric(cells):
            distinct, inverse = np.unique(cells, return_inverse=True)
        else:
            distinct, inverse = cells, np.arange(len(cells))
        level = {label: number for number, label in enumerate(self.classes[self.places])}
        levels = [np.nan if is_missing(cell) else level.get(cell, -1) for cell in distinct]
        return np.array(levels, dtype=np.float64)[inverse]

    def to_column(self, name: str, cells: NDArray[Any]) -> Column:
        levels = self.levels_of(cells)
        if (levels < 0).any():
            raise ValueError(
                f"the model has no class {str(cells[np.argmax(levels < 0)])!r}; "
                "fit without warm_start to add one"
            )
        keys = [self.keys[place] for place in self.places]
        if keys and isinstance(keys[0], str):
            return Column(name, "text", levels, keys)
        codes = np.array([*keys, np.nan])
        return Column(name, "number", codes[np.nan_to_num(levels, nan=-1).astype(int)])
