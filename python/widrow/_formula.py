"""Estimators that evolve formulas."""

from ._classifier import BaseClassifier
from ._estimator import Estimator
from ._regressor import BaseRegressor


def _formulas(estimator: Estimator) -> list[str]:
    record = estimator._predictor.record()
    if "formulas" not in record:
        raise AttributeError("an evolved network has no formula; see networks_")
    return list(record["formulas"])


class BaseFormulaRegressor(BaseRegressor):
    @property
    def formula_(self) -> str | list[str]:
        """The formula in the columns' own units, or one for each target if y had two dimensions."""
        formulas = _formulas(self)
        return formulas[0] if self._flat else formulas


class BaseFormulaClassifier(BaseClassifier):
    @property
    def formula_(self) -> dict[str, str]:
        """Each class's score, by the class's name. Probabilities are in proportion to exp(score)."""
        targets = self.encoding_["targets"]
        names = [
            level if len(targets) == 1 else f"{target['name']}={level}"
            for target in targets
            for level in target["levels"]
        ]
        return dict(zip(names, _formulas(self), strict=True))
