"""One recording or a list of them, as the one table that the library takes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import to_array
from ._columns import Column, Frame, is_frame, to_column


def is_list(data: Any) -> bool:
    """Whether it holds recordings: a list of arrays or frames, or an array of three dimensions."""
    if not isinstance(data, list | tuple):
        return isinstance(data, np.ndarray) and data.ndim == 3
    return len(data) > 0 and (is_frame(data[0]) or getattr(data[0], "ndim", 0) > 0)


class Part(NamedTuple):
    """The inputs or the targets of one recording."""

    frame: Frame
    flat: bool  #: Whether it came with one dimension.
    clock: Column | None  #: The dates of its index, if it has any.

    @classmethod
    def of(cls, data: Any, what: str) -> Part:
        clock = _clock_of(getattr(data, "index", None))
        if is_frame(data):
            return cls(Frame(data, what), False, clock)
        array = to_array(data, what)
        if array.ndim != 1:
            return cls(Frame(array, what), False, clock)
        name = getattr(data, "name", None)
        named = isinstance(name, str) and name
        return cls(Frame({name: data} if named else array[:, np.newaxis], what), True, clock)


def _clock_of(index: Any) -> Column | None:
    if type(index).__name__ == "PeriodIndex":
        index = index.to_timestamp()
    if type(index).__name__ != "DatetimeIndex":
        return None
    return to_column(index.name if isinstance(index.name, str) else "time", index)


class Recordings:
    """X and y, either of which may be None, side by side and one recording after another."""

    def __init__(self, X: Any, y: Any) -> None:
        self.listed = is_list(y if X is None else X)
        self.inputs = [] if X is None else [Part.of(one, "X") for one in self._each(X)]
        self.lengths = [part.frame.rows for part in self.inputs]
        self.labelled = bool(self.inputs) and self.listed and y is not None and self._are_labels(y)
        self.targets: list[Part] = []
        if y is not None:
            self.targets = [Part.of(one, "y") for one in ([y] if self.labelled else self._each(y))]
        self.lengths = self.lengths or [part.frame.rows for part in self.targets]
        found = [] if y is None else [part.frame.rows for part in self.targets]
        if found and (found[0] if self.labelled else len(found)) != len(self.lengths):
            raise ValueError(f"X has {len(self.lengths)} recordings, and y must have one for each")
        for rows, own in zip(self.lengths, [] if self.labelled else found, strict=False):
            if own > rows:
                raise ValueError(f"X has {rows} rows, but y has {own}")
        self.short = not self.labelled and bool(found) and found != self.lengths
        if 0 in self.lengths or not self.lengths:
            raise ValueError("a recording has no rows")
        #: A row of each sequence, at which to read an answer that is for the whole of it.
        self.answer_rows: NDArray[np.intp] = np.cumsum(self.lengths) - 1

    def _each(self, data: Any) -> list[Any]:
        return list(data) if self.listed else [data]

    def _are_labels(self, y: Any) -> bool:
        """Whether y has a row for each recording, and not one for each of its steps."""
        if is_frame(y):
            return True
        if not hasattr(y, "__len__"):
            raise ValueError("X is a list of recordings, so y must have an entry for each")
        if any(is_frame(one) or np.ndim(one) > 1 for one in y):
            return False
        sizes = [np.size(one) if np.ndim(one) else None for one in y]
        return sizes != self.lengths and (None in sizes or isinstance(y, np.ndarray))

    def clock(self) -> Column | None:
        for parts in (self.inputs, [] if self.labelled or self.short else self.targets):
            clocks = [part.clock for part in parts if part.clock is not None]
            if clocks and len(clocks) == len(parts):
                return clocks[0]._replace(values=np.concatenate([c.values for c in clocks]))
        return None

    def numbers(self, name: str) -> Column:
        """Each row's recording."""
        return Column(name, "number", self.spread(np.arange(len(self.lengths), dtype=float)))

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """A value for each recording, repeated for its rows."""
        return np.repeat(values, self.lengths, axis=0)

    def input_columns(self, convert: Callable[[Frame], list[Column]]) -> list[Column]:
        return _stacked([convert(part.frame) for part in self.inputs], self.lengths, "X")

    def target_columns(self, convert: Callable[[Frame], list[Column]]) -> list[Column]:
        """Where y ends early, the rest is missing."""
        parts = [convert(part.frame) for part in self.targets]
        if self.labelled:
            return [column._replace(values=self.spread(column.values)) for column in parts[0]]
        return _stacked(parts, self.lengths, "y")

    def divide(self, values: NDArray[Any]) -> Any:
        """A row for each row of the table, in the form in which the recordings came."""
        return np.split(values, np.cumsum(self.lengths)[:-1]) if self.listed else values


def _stacked(parts: list[list[Column]], lengths: list[int], what: str) -> list[Column]:
    if not parts or (len(parts) == 1 and all(len(c.values) == lengths[0] for c in parts[0])):
        return parts[0] if parts else []
    by_name = [{column.name: column for column in part} for part in parts]
    for number, own in enumerate(by_name):
        if own.keys() != by_name[0].keys():
            raise ValueError(f"recordings 0 and {number} of {what} do not have the same columns")
    stacked = []
    for first in parts[0]:
        levels: dict[str, int] = {}
        values = np.full(sum(lengths), np.nan)
        start = 0
        for own, rows in zip(by_name, lengths, strict=True):
            column = own[first.name]
            if column.type != first.type:
                raise ValueError(f"column {first.name!r} is not of one type in all recordings")
            cells = column.values
            if column.type == "text":
                places = [levels.setdefault(level, len(levels)) for level in column.levels]
                cells = np.array([*places, np.nan])[np.nan_to_num(cells, nan=-1).astype(int)]
            values[start : start + len(cells)] = cells
            start += rows
        stacked.append(Column(first.name, first.type, values, list(levels)))
    return stacked
