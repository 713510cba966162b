"""Learning vector quantisation as an estimator."""

from typing import Any

import numpy as np

from ._classifier import BaseClassifier


class BaseLvq(BaseClassifier):
    _attributes = """\
    prototypes_ : ndarray
        A row for each prototype, in the inputs' units, with a column for each of encode(X)'s.
    prototype_classes_ : ndarray
        The label of each.
    relevances_ : ndarray
        Each of those columns' share in a squared distance. With several targets, each of these
        three is a list.
"""

    @property
    def prototypes_(self) -> Any:
        return self._of_each(lambda book, _: self._predictor.decode_features(book["prototypes"]))

    @property
    def prototype_classes_(self) -> Any:
        return self._of_each(lambda book, labels: labels.classes[labels.places[book["classes"]]])

    @property
    def relevances_(self) -> Any:
        return self._of_each(
            lambda book, _: book["relevances"].ravel() / np.sum(book["relevances"])
        )

    def _of_each(self, take: Any) -> Any:
        parts = list(map(take, self.model_["codebooks"], self._labels))
        return parts[0] if len(parts) == 1 else parts
