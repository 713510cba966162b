"""Mixtures of Gaussians."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Floats
from ._clusterer import BaseClusterer
from ._options import Seed, seed_of


class BaseMixture(BaseClusterer):
    _attributes = (
        BaseClusterer._attributes
        + """\
    weights_, means_, covariances_ : ndarray
        Each component's share, mean and covariance matrix, in the inputs' units.
"""
    )

    def predict_proba(self, X: Any) -> Floats:
        """The probability that each row came from each component."""
        return np.ascontiguousarray(self._outputs(X)[:, 2:])

    def score_samples(self, X: Any) -> Floats:
        """Each row's log density, in the inputs' units. score() is their mean."""
        return self._column(X, "log_density")

    def bic(self, X: Any) -> float:
        """The Bayesian information criterion on these rows; less is better."""
        return self.measures(X)["bic"]

    def sample(
        self, n_samples: int = 1, random_state: Seed = None
    ) -> tuple[Floats, NDArray[np.intp]]:
        """New rows from the mixture, with columns as in means_, and the component of each.

        The seed is the estimator's own, unless another is given.
        """
        seed = seed_of(self.random_state if random_state is None else random_state)
        rows, components = _core.sample_mixture(self._predictor, n_samples, seed)
        return rows, components.ravel()

    @property
    def weights_(self) -> Floats:
        return np.ravel(self.model_["shares"])

    @property
    def means_(self) -> Floats:
        return self.cluster_centers_

    @property
    def covariances_(self) -> Floats:
        return np.array(_core.mixture_covariances(self._predictor))
