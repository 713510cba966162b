"""The classical dynamic networks, ready to train, and learning on line.

Each constructor takes `sizes`, from the input to the output. The hidden layers come first in
`layers`, and the output layer is the last.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np

from . import _core
from ._arrays import Floats, to_floats
from ._network import Network
from ._options import Seed
from ._sequences import State, Widths

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ShapeOptions(TypedDict, total=False):
    transfer: str
    output_transfer: str
    shortcut: bool
    random_state: Seed


def _whole(numbers: Iterable[int], what: str) -> list[int]:
    if not isinstance(numbers, Iterable):
        raise TypeError(f"{what} is {numbers!r} but must be a list, such as [1, 2]")
    return [operator.index(number) for number in numbers]


def _build(
    make: Callable[..., Any],
    sizes: Sequence[int],
    *arguments: Any,
    transfer: str = "tanh",
    output_transfer: str = "linear",
    shortcut: bool = False,
    random_state: Seed = 0,
) -> Network:
    whole = _whole(sizes, "sizes")
    if len(whole) < 2:
        raise ValueError("sizes needs two or more: the input's first, and the output's last")
    shape = (whole[0], whole[1:-1], whole[-1], transfer, output_transfer, bool(shortcut))
    return Network._from_tree(make(shape, *arguments)).initialize(random_state=random_state)


def time_delay_network(
    sizes: Sequence[int], delays: Iterable[int], **options: Unpack[ShapeOptions]
) -> Network:
    """The first layer reads the input at each of `delays`, which may include 0."""
    return _build(_core.time_delay_network, sizes, _whole(delays, "delays"), **options)


def distributed_delay_network(
    sizes: Sequence[int], delays: Iterable[Iterable[int]], **options: Unpack[ShapeOptions]
) -> Network:
    """`delays` has a list for what enters each layer."""
    lists = [_whole(own, "a layer's delays") for own in delays]
    return _build(_core.distributed_delay_network, sizes, lists, **options)


def narx_network(
    sizes: Sequence[int],
    input_delays: Iterable[int],
    feedback_delays: Iterable[int],
    loop: str = "closed",
    **options: Unpack[ShapeOptions],
) -> Network:
    """Closed, it reads its own past outputs. Open, the measured ones are its last input."""
    delays = _whole(input_delays, "input_delays"), _whole(feedback_delays, "feedback_delays")
    return _build(_core.narx_network, sizes, *delays, loop, **options)


def nar_network(
    sizes: Sequence[int],
    feedback_delays: Iterable[int],
    loop: str = "closed",
    **options: Unpack[ShapeOptions],
) -> Network:
    """A NARX with no input but the feedback, so `sizes` starts at the first hidden layer."""
    return narx_network([0, *_whole(sizes, "sizes")], [], feedback_delays, loop, **options)


def layer_recurrent_network(
    sizes: Sequence[int], delays: Iterable[int], **options: Unpack[ShapeOptions]
) -> Network:
    """Each hidden layer reads its own past."""
    return _build(_core.layer_recurrent_network, sizes, _whole(delays, "delays"), **options)


def elman_network(sizes: Sequence[int], **options: Unpack[ShapeOptions]) -> Network:
    """Each hidden layer reads what it gave a step before."""
    return layer_recurrent_network(sizes, [1], **options)


def jordan_network(
    sizes: Sequence[int], decay: float = 0.0, **options: Unpack[ShapeOptions]
) -> Network:
    """The first layer reads a running mean of the past outputs, which keeps `decay` of itself."""
    return _build(_core.jordan_network, sizes, decay, **options)


def fully_recurrent_network(sizes: Sequence[int], **options: Unpack[ShapeOptions]) -> Network:
    """Every unit reads the input and what every unit gave a step before."""
    return _build(_core.fully_recurrent_network, sizes, **options)


def continuous_time_network(
    sizes: Sequence[int],
    shortest: float = 1.0,
    longest: float = 20.0,
    **options: Unpack[ShapeOptions],
) -> Network:
    """The hidden units' time constants run from `shortest` to `longest` steps."""
    return _build(_core.continuous_time_network, sizes, shortest, longest, **options)


def lstm_network(sizes: Sequence[int], **options: Unpack[ShapeOptions]) -> Network:
    """Stacked LSTM layers under an output layer."""
    return _build(_core.lstm_network, sizes, **options)


def gru_network(sizes: Sequence[int], **options: Unpack[ShapeOptions]) -> Network:
    """Stacked GRU layers under an output layer."""
    return _build(_core.gru_network, sizes, **options)


class OnlineLearner:
    """Real-time recurrent learning: a step down the gradient after every sample, in constant time
    and memory. It learns in a copy of `network`."""

    def __init__(
        self,
        network: Network,
        learning_rate: float = 0.05,
        *,
        clip: float | None = 1.0,
        loss: str | None = None,
    ) -> None:
        limit = np.inf if clip is None else clip
        self._core = _core.OnlineLearner(network._to_tree(), learning_rate, limit, loss)
        self._widths = Widths(network)

    def learn(self, X: Any, y: Any) -> Floats:
        """Takes the rows in order, and returns the outputs that it gave before learning from each."""
        return self._core.learn(self._widths.x(X), self._widths.y(y))

    def step(self, x: Any, y: Any) -> Floats:
        """The same for one row."""
        rows = self.learn(to_floats(x, "x").reshape(1, -1), to_floats(y, "y").reshape(1, -1))
        outputs: Floats = rows[0]
        return outputs

    def restart(self, start: State | None = None) -> None:
        """Begins another sequence, with the weights learnt so far."""
        self._core.restart(self._widths.state(start))

    @property
    def network(self) -> Network:
        """A copy with the present weights."""
        return Network._from_tree(self._core.network())

    @property
    def state(self) -> State:
        return State(*self._core.state())
