"""The autoencoder's estimator."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._arrays import Floats
from ._network import Network
from ._structure import BaseTransformer


class BaseAutoencoder(BaseTransformer):
    @property
    def encoder_(self) -> Network:
        """A copy of the network from encode(X) to the code."""
        return Network._from_tree(self.model_["encoder"])

    @property
    def decoder_(self) -> Network:
        """A copy of the network from the code back to encode(X)."""
        return Network._from_tree(self.model_["decoder"])

    def transform(self, X: Any) -> Floats:
        """Each row's code."""
        return np.ascontiguousarray(self._outputs(X)[:, : len(self._transformed_names())])

    def inverse_transform(self, X: Any) -> Floats:
        """The rows that these codes stand for, in the columns' own units.

        A text column gives a column for each category, which is near 1 for the likeliest.
        """
        return self._predictor.decode_features(self.decoder_.predict(X))

    def anomaly_score(self, X: Any) -> Floats:
        """Each row's mean squared error of reconstruction, in scaled units.

        One training row in a hundred scores above report_.anomaly_threshold.
        """
        return self._column(X, "anomaly_score")

    def score_samples(self, X: Any) -> Floats:
        """-anomaly_score(X), which is greater for ordinary rows, as scikit-learn has it."""
        return -self.anomaly_score(X)

    def _transformed_names(self) -> list[str]:
        return self._output_names[: -1 - len(self._predictor.feature_names())]
