"""Recordings, states, and a network made ready to run or to be differentiated on them."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np

from . import _core
from ._arrays import Floats, check_finite_or_missing, to_floats, to_matrix
from ._options import threads_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._network import Network

_NOTHING = np.empty((0, 0))


@dataclass(eq=False)
class State:
    """What a network remembers: for each input and layer its past values, a row a step and oldest
    first, and for each layer a row of its cells. Whatever is left out or None is zero."""

    inputs: list[Any] = field(default_factory=list)
    layers: list[Any] = field(default_factory=list)
    cells: list[Any] = field(default_factory=list)


@dataclass(eq=False)
class Recording:
    """One sequence, with a row a step.

    For a network with no inputs, `X` is the number of steps. `y` has a row a step, or one row that
    labels the whole; NaN is a missing target. The outputs of the first `warmup` steps do not count.
    Where `measured` is not NaN, it is fed back in place of the output.
    """

    X: Any
    y: Any = None
    sample_weight: Any = None
    start: State | None = None
    warmup: int = 0
    measured: Any = None


class SequenceOptions(TypedDict, total=False):
    loss: str | None
    loss_width: float | None
    prior: str
    derivatives: str
    window: int
    clip: float | None
    pooling: str


def objective_fields(
    *,
    loss: str | None = None,
    loss_width: float | None = None,
    prior: str = "single",
    derivatives: str = "bptt",
    window: int = 32,
    clip: float | None = None,
    pooling: str = "last",
) -> Any:
    limit = np.inf if clip is None else clip
    return loss, loss_width, prior, derivatives, operator.index(window), limit, pooling


class Widths:
    """Turns users' arrays into matrices for one network. A flat array is a column if the network
    has one input, output or unit there, and otherwise a row."""

    def __init__(self, network: Network) -> None:
        self.sources = [source.size for source in network.inputs]
        self.layers = [layer.size for layer in network.layers]
        self.inputs = sum(self.sources)
        self.outputs = sum(layer.size for layer in network.outputs)

    @staticmethod
    def rows(values: Any, width: int, what: str) -> Floats:
        if values is None:
            return _NOTHING
        array = to_floats(values, what)
        if array.ndim < 2:
            array = array.reshape(-1, 1) if width == 1 else array.reshape(1, -1)
        return check_finite_or_missing(to_matrix(array, what), what)

    def x(self, X: Any) -> Floats:
        if self.inputs == 0 and isinstance(X, Integral):
            return np.empty((int(X), 0))
        if X is None:
            raise ValueError("X is None, but must have a row for each step")
        return self.rows(X, self.inputs, "X")

    def y(self, y: Any, what: str = "y") -> Floats:
        return self.rows(y, self.outputs, what)

    def state(self, state: State | None) -> Any:
        if state is None:
            return [], [], []
        if not isinstance(state, State):
            raise TypeError(f"a state must be a widrow.State, not {type(state).__name__}")

        def matrices(entries: list[Any], sizes: list[int]) -> list[Floats]:
            widths = sizes + [1] * len(entries)  # the library refuses a list that is too long
            pairs = zip(entries, widths, strict=False)
            return [self.rows(entry, width, "a state") for entry, width in pairs]

        return (
            matrices(state.inputs, self.sources),
            matrices(state.layers, self.layers),
            matrices(state.cells, self.layers),
        )

    def recordings(self, recordings: Recording | Iterable[Recording]) -> list[Any]:
        fields = []
        for one in [recordings] if isinstance(recordings, Recording) else recordings:
            if not isinstance(one, Recording):
                raise TypeError(
                    f"each sequence must be a widrow.Recording(X, y), not {type(one).__name__}"
                )
            fields.append(
                (
                    self.x(one.X),
                    self.y(one.y),
                    self.rows(one.sample_weight, 1, "sample_weight"),
                    self.state(one.start),
                    operator.index(one.warmup),
                    self.y(one.measured, "measured"),
                )
            )
        return fields


class Simulator:
    """A network made ready to run on sequences, with the weights that it has now."""

    def __init__(self, network: Network) -> None:
        self._core = _core.SequenceSimulator(network._to_tree())
        self._widths = Widths(network)

    def initial_state(self) -> State:
        """A cold start, with as many rows in each array as the network remembers."""
        return State(*self._core.initial_state())

    def run(self, X: Any, state: State | None = None, measured: Any = None) -> Floats:
        """A row of outputs for each step. `state` is moved on to the end, so that a run in pieces
        equals the whole."""
        recording = self._widths.recordings(Recording(X, start=state, measured=measured))
        (outputs,), (end,) = self._core.run(recording, 1)
        if state is not None:
            state.inputs, state.layers, state.cells = end
        return outputs

    def step(self, x: Any, state: State) -> Floats:
        """The outputs for one row of inputs. `state` is moved on."""
        outputs: Floats = self.run(to_floats(x, "x").reshape(1, -1), state)[0]
        return outputs

    def run_all(self, recordings: Iterable[Recording], n_jobs: int | None = None) -> list[Floats]:
        """Each recording's outputs, from its own start, on all cores."""
        return self._core.run(self._widths.recordings(recordings), threads_of(n_jobs))[0]

    def jacobian(self, X: Any, start: State | None = None) -> Floats:
        """d output / d Network.weights, with shape (steps, outputs, weights)."""
        x = self._widths.x(X)
        flat = self._core.jacobian(x, self._widths.state(start))
        return flat.reshape(len(x), self._widths.outputs, flat.shape[1])


class SequenceObjective:
    """The mean loss that training reports, as a function of Network.weights, for optimisers of
    your own. It is infinite where a run diverges. The options are those of train_sequences."""

    def __init__(
        self,
        network: Network,
        recordings: Recording | Iterable[Recording],
        *,
        n_jobs: int | None = None,
        **options: Unpack[SequenceOptions],
    ) -> None:
        data = Widths(network).recordings(recordings)
        self._core = _core.SequenceObjective(network._to_tree(), data, objective_fields(**options))
        self._threads = threads_of(n_jobs)

    def value(self, weights: Any) -> float:
        return self._core.value(to_floats(weights, "weights").ravel(), self._threads)

    def value_and_gradient(self, weights: Any, precision: str = "float64") -> tuple[float, Floats]:
        """With `precision` mixed, back-propagation runs in float32."""
        flat = to_floats(weights, "weights").ravel()
        return self._core.value_and_gradient(flat, precision, self._threads)
