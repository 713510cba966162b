"""Tours, cuts and partitions, by annealing. Cities and nodes count from 0, in the order given."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import to_matrix
from ._columns import Column, Frame, to_column
from ._options import Seed, Settings, seed_of, threads_of, to_settings
from ._watch import supervise

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Options", "Solution", "cut", "partition", "tour"]


class Options(TypedDict, total=False):
    """`sweeps` is how many moves a run tries for each city or node, and `restarts` how many runs
    there are. By default they suit the problem's size."""

    sweeps: int
    restarts: int
    random_state: Seed
    n_jobs: int | None
    verbose: bool


@dataclass
class Solution:
    """`value` is a tour's length or a cut's weight. `solution` has the cities in order, or each
    node's side. `names` has each city's or node's, if they have any."""

    value: float
    solution: NDArray[np.intp]
    names: list[str] = field(repr=False)
    _draw: Callable[[], _core.Figure] = field(repr=False)

    def figure(self) -> _core.Figure:
        """The tour on a map, or how a cut changed as it cooled."""
        return self._draw()


def tour(
    cities: Any,
    metric: Literal["euclidean", "manhattan", "maximum", "sphere", "matrix"] | None = None,
    *,
    boltzmann: bool = False,
    **options: Unpack[Options],
) -> Solution:
    """A short round trip. `cities` is a TSPLIB file, a table or its file, or an array of points.

    On a `sphere`, points are latitudes and longitudes. A `matrix` holds the distances themselves.
    `boltzmann` uses the textbook's network of a unit for each city and position, which is weaker.
    """
    if _is_path(cities):
        if metric:
            raise ValueError("a file sets its own metric; pass an array of points to choose one")
        problem = _core.Cities.read(cities)
    elif hasattr(cities, "columns") and not metric:
        problem = _core.Cities.of_table(_columns(cities))
    else:
        points = to_matrix(cities, "cities")
        is_matrix = (
            len(points) > 2 and points.shape == points.T.shape and not points.diagonal().any()
        )
        problem = _core.Cities.of_points(points, metric or ("matrix" if is_matrix else "euclidean"))
    found = _anneal(problem.tour, options, boltzmann=boltzmann)
    return Solution(
        found.value, np.array(found.choices), problem.names, lambda: problem.figure(found)
    )


def cut(graph: Any, **options: Unpack[Options]) -> Solution:
    """The two sides with the most weight between them.

    `graph` is a G-set or DIMACS file, a table of edges or its file, rows of (from, to) or
    (from, to, weight), or a symmetric adjacency matrix with a zero diagonal, dense or sparse.
    In such rows the nodes are 0 up to the greatest number; in a table, only those that occur.
    """
    problem = _graph(graph)
    return _sides(problem, _anneal(problem.cut, options))


def partition(graph: Any, **options: Unpack[Options]) -> Solution:
    """Two sides of equal size with the least weight between them. `graph` is as for cut()."""
    problem = _graph(graph)
    return _sides(problem, _anneal(problem.partition, options))


def _is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def _columns(table: Any) -> list[Column]:
    frame = Frame(table, "the table")
    names = frame.names or [str(place) for place in range(len(frame.columns))]
    return [to_column(name, data) for name, data in zip(names, frame.columns, strict=True)]


def _graph(source: Any) -> _core.Graph:
    if _is_path(source):
        return _core.Graph.read(source)
    if hasattr(source, "columns"):
        return _core.Graph.of_table(_columns(source))
    if hasattr(source, "tocoo"):
        links = source.tocoo()
        if links.shape[0] != links.shape[1] or (links != links.T).nnz:
            raise ValueError("an adjacency matrix must be square and symmetric")
        return _edges(links.shape[0], links.row, links.col, links.data / 2)
    rows = to_matrix(source, "graph")
    if np.array_equal(rows, rows.T) and not rows.diagonal().any():
        starts, ends = np.nonzero(np.triu(rows))
        return _edges(len(rows), starts, ends, rows[starts, ends])
    if rows.shape[1] not in (2, 3) or not rows.size or (rows[:, :2] % 1).any():
        raise ValueError(
            "graph must be rows of (from, to) or (from, to, weight) with whole numbers for nodes, "
            f"or a symmetric matrix with a zero diagonal; its shape is {rows.shape}"
        )
    pairs = rows[:, :2].astype(np.intp)
    weights = rows[:, 2] if rows.shape[1] == 3 else np.ones(len(rows))
    return _edges(int(pairs.max()) + 1, pairs[:, 0], pairs[:, 1], weights)


def _edges(nodes: int, starts: Any, ends: Any, weights: Any) -> _core.Graph:
    return _core.Graph.of_edges(nodes, starts.tolist(), ends.tolist(), weights.tolist())


def _sides(graph: _core.Graph, found: _core.Solution) -> Solution:
    return Solution(found.value, np.array(found.choices), graph.names, found.trace_figure)


def _anneal(
    solver: Callable[[Settings, _core.Watch], _core.Solution], options: Options, **more: object
) -> _core.Solution:
    values: dict[str, object] = {**options, **more}
    values["seed"] = seed_of(values.pop("random_state", 0))
    values["threads"] = threads_of(values.pop("n_jobs", None))
    verbose = bool(values.pop("verbose", False))
    found: list[_core.Solution] = []
    supervise(lambda watch, _: solver(to_settings(values), watch), found.append, None, verbose)
    return found[0]
