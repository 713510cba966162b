"""Hopfield memories and Boltzmann machines. Patterns are rows of -1 and 1, or of 0 and 1."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from . import _core
from ._arrays import Floats, to_floats, to_matrix
from ._base import Base, not_fitted
from ._options import Seed, Settings, seed_of, threads_of, to_settings
from ._report import Callback, make_report
from ._watch import supervise

if TYPE_CHECKING:
    from typing_extensions import Self


class Recall(NamedTuple):
    """`energies` has the energy at the start and after each change."""

    state: Floats
    energies: Floats
    converged: bool
    figure: _core.Figure


def _patterns(X: Any) -> tuple[Floats, tuple[int, ...]]:
    """The rows, and the shape to give back: one pattern may come alone, and each may be an image."""
    array = to_floats(X, "X")
    return array.reshape(1 if array.ndim < 2 else len(array), -1 if array.size else 0), array.shape


class Hopfield(Base):
    """A content-addressable memory. In a probe, NaN is a unit that is not known.

    Parameters
    ----------
    storage : 'pseudo_inverse', 'hebb' or 'storkey'
        The rule that sets the weights.
    synchronous : bool
        Update all units at once, instead of one at a time.
    max_sweeps : int
        The most times that each unit is updated.
    random_state : Seed
        Sets the order of the updates.
    n_jobs : int | None
        How many threads to use; None for all cores.
    """

    __module__ = "widrow"

    def __init__(
        self,
        storage: Literal["pseudo_inverse", "hebb", "storkey"] = "pseudo_inverse",
        *,
        synchronous: bool = False,
        max_sweeps: int = 100,
        random_state: Seed = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.storage = storage
        self.synchronous = synchronous
        self.max_sweeps = max_sweeps
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        """Stores the rows of X, and sets weights_. y is ignored."""
        memory = _core.Hopfield.store(_patterns(X)[0], self.storage, threads_of(self.n_jobs))
        return self._adopt(memory)

    def predict(self, X: Any) -> Floats:
        """The state that each probe settles in, in the shape of X."""
        probes, shape = self._probes(X)
        states = self._fitted().recall_rows(probes, self._settings(), threads_of(self.n_jobs))
        return states.reshape(shape)

    def recall(self, probe: Any) -> Recall:
        """One probe's state, with the energy on the way there."""
        start = to_floats(probe, "probe")
        state, energies, converged, figure = self._fitted().recall(start.ravel(), self._settings())
        return Recall(state.reshape(start.shape), np.array(energies), converged, figure)

    def energy(self, X: Any) -> Floats:
        """-s'Ws / 2 for each row, with its units s as -1 and 1."""
        return self._fitted().energies(self._probes(X)[0])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the weights as a .widrow file, for widrow.load."""
        self._fitted().save(path)

    def _probes(self, X: Any) -> tuple[Floats, tuple[int, ...]]:
        self._fitted()
        rows, shape = _patterns(X)
        return rows.reshape(1, -1) if rows.size == self.n_features_in_ else rows, shape

    def _adopt(self, memory: _core.Hopfield) -> Self:
        self._memory, self.weights_ = memory, memory.weights()
        self.n_features_in_ = len(self.weights_)
        return self

    def _fitted(self) -> _core.Hopfield:
        if not hasattr(self, "_memory"):
            raise not_fitted(self)
        return self._memory

    def _settings(self) -> Settings:
        seed = seed_of(self.random_state)
        return to_settings(
            {"synchronous": self.synchronous, "max_sweeps": self.max_sweeps, "seed": seed}
        )


class Boltzmann(Base):
    """A Boltzmann machine, in which every unit is joined to every other. NaN is a visible unit that
    is not known, in training too.

    Parameters
    ----------
    hidden : int
        The number of hidden units.
    max_epochs, learning_rate, momentum, weight_decay
        Of the climb up the likelihood. None leaves the library's default, as for those below.
    exact : bool | None
        Sum over every state instead of sampling; by default, up to 12 units.
    chains, start_temperature, annealing_sweeps, sweeps
        Each phase anneals so many chains to a temperature of 1, and then averages over `sweeps`.
    random_state, n_jobs, callback, verbose
        As for every estimator.
    """

    __module__ = "widrow"

    def __init__(
        self,
        hidden: int = 4,
        *,
        max_epochs: int | None = None,
        learning_rate: float | None = None,
        momentum: float | None = None,
        weight_decay: float | None = None,
        exact: bool | None = None,
        chains: int | None = None,
        start_temperature: float | None = None,
        annealing_sweeps: int | None = None,
        sweeps: int | None = None,
        random_state: Seed = 0,
        n_jobs: int | None = None,
        callback: Callback | None = None,
        verbose: bool = False,
    ) -> None:
        self.hidden = hidden
        self.max_epochs = max_epochs
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.weight_decay = weight_decay
        self.exact = exact
        self.chains = chains
        self.start_temperature = start_temperature
        self.annealing_sweeps = annealing_sweeps
        self.sweeps = sweeps
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.callback = callback
        self.verbose = verbose

    def fit(self, X: Any, y: Any = None) -> Self:
        """Sets weights_ and biases_, with the visible units first, and report_. y is ignored."""
        rows, threads = to_matrix(X, "X"), threads_of(self.n_jobs)
        settings = self._settings(
            "hidden", "max_epochs", "learning_rate", "momentum", "weight_decay", "exact", "chains"
        )

        def keep(result: tuple[_core.Boltzmann, Any]) -> None:
            self._adopt(result[0]).report_ = make_report(result[1])

        supervise(
            lambda watch, ask: _core.Boltzmann.train(rows, settings, threads, watch, ask),
            keep,
            self.callback,
            self.verbose,
        )
        return self

    def complete(self, X: Any) -> Floats:
        """X with each NaN filled in, from the lowest energy that annealing finds."""
        rows, shape = _patterns(X)
        filled = self._fitted().complete(rows, self._settings(), threads_of(self.n_jobs))
        return filled.reshape(shape)

    def probabilities(self, X: Any) -> Floats:
        """The chance that each unit is on, given those of its row that are not NaN."""
        rows, shape = _patterns(X)
        chances = self._fitted().probabilities(rows, self._settings(), threads_of(self.n_jobs))
        return chances.reshape(shape)

    def sample(self, count: int = 1) -> Floats:
        """Rows that the machine makes up, each from a chain of its own."""
        return self._fitted().sample(count, self._settings(), threads_of(self.n_jobs))

    def score_samples(self, X: Any) -> Floats:
        """Each row's exact log-likelihood, for a machine of up to 24 units."""
        return self._fitted().log_likelihood(_patterns(X)[0], threads_of(self.n_jobs))

    def score(self, X: Any, y: Any = None) -> float:
        """The mean of score_samples(X)."""
        return float(self.score_samples(X).mean())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the weights as a .widrow file, for widrow.load."""
        self._fitted().save(path)

    def _adopt(self, machine: _core.Boltzmann) -> Self:
        self._machine, self.report_ = machine, make_report()
        self.weights_, self.biases_, self.n_features_in_ = machine.parts()
        return self

    def _fitted(self) -> _core.Boltzmann:
        if not hasattr(self, "_machine"):
            raise not_fitted(self)
        return self._machine

    def _settings(self, *more: str) -> Settings:
        names = ("start_temperature", "annealing_sweeps", "sweeps", *more)
        values = {name: getattr(self, name) for name in names}
        return to_settings({**values, "seed": seed_of(self.random_state)})
