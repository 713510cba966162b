"""What a restricted Boltzmann machine offers besides its features."""

from typing import Any

import numpy as np

from . import _core
from ._arrays import Floats, check_finite_or_missing, to_matrix
from ._options import seed_of, threads_of, to_settings
from ._structure import BaseTransformer


class BaseRbm(BaseTransformer):
    _attributes = """    weights_ : ndarray
        A row for each visible unit and a column for each hidden one.
    visible_biases_, hidden_biases_ : ndarray
        Like the weights, for the inputs as scaled.
"""

    def transform(self, X: Any) -> Floats:
        """The probability that each hidden unit is on, for each row."""
        return self._outputs(X)[:, :-1]

    def inverse_transform(self, X: Any) -> Floats:
        """The mean of the inputs, for each row of hidden units."""
        hidden = check_finite_or_missing(to_matrix(X, "X"), "X")
        return self._predictor.decode_features(_core.rbm_reconstruct(self.model_, hidden))

    def sample(self, count: int = 1, steps: int = 1000) -> Floats:
        """Rows that the machine makes up, each from a chain of so many Gibbs steps."""
        predictor, seed = self._predictor, seed_of(self.random_state)
        drawn = _core.rbm_sample(self.model_, count, steps, seed, threads_of(self.n_jobs))
        return predictor.decode_features(drawn)

    def free_energy(self, X: Any) -> Floats:
        """For each row. It is high for one unlike those that the machine learnt."""
        return self._outputs(X)[:, -1]

    def log_partition(
        self, X: Any, *, estimate: bool = False, chains: int | None = None, steps: int | None = None
    ) -> tuple[float, float]:
        """ln Z and its standard error. It is exact if one layer is small, unless `estimate` is set,
        and otherwise comes from annealed importance sampling, which starts at the means of X."""
        rows = self._predictor.encode(self._raw(X))
        settings = to_settings(
            {"chains": chains, "steps": steps, "seed": seed_of(self.random_state)}
        )
        threads = threads_of(self.n_jobs)
        return _core.rbm_log_partition(self.model_, rows, estimate, settings, threads)

    def score_samples(self, X: Any) -> Floats:
        """Each row's log-likelihood, as scaled. ln Z is worked out once, from the machine alone."""
        energies = self.free_energy(X)
        if not self._log_z:
            threads = threads_of(self.n_jobs)
            drawn = _core.rbm_sample(self.model_, 64, 200, 0, threads)
            self._log_z.append(_core.rbm_log_partition(self.model_, drawn, False, {}, threads)[0])
        return -energies - self._log_z[0]

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """The mean of score_samples(X)."""
        return float(np.average(self.score_samples(X), weights=sample_weight))

    def _adopt(
        self, predictor: _core.Predictor, run: dict[str, Any], *, flat: bool, labels: Any = None
    ) -> None:
        super()._adopt(predictor, run, flat=flat)
        self.weights_: Floats = self.model_["weights"]
        self.visible_biases_: Floats = self.model_["visible_biases"].ravel()
        self.hidden_biases_: Floats = self.model_["hidden_biases"].ravel()
        self._log_z: list[float] = []

    def _transformed_names(self) -> list[str]:
        return self._output_names[:-1]
