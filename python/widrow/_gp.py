"""What a Gaussian process for quantities adds to a regressor."""

from typing import Any, Literal, overload

from . import _core
from ._arrays import Floats
from ._options import threads_of
from ._regressor import BaseRegressor


class BaseGpRegressor(BaseRegressor):
    @overload
    def predict(self, X: Any, return_std: Literal[False] = False) -> Floats: ...
    @overload
    def predict(self, X: Any, return_std: Literal[True]) -> tuple[Floats, Floats]: ...
    def predict(self, X: Any, return_std: bool = False) -> Floats | tuple[Floats, Floats]:
        """The mean for each row, and if asked the standard deviation of a new target about it.

        That includes the noise. For a target in `log` it is the deviation of the logarithm.
        """
        mean = super().predict(X)
        if not return_std:
            return mean
        found = _core.predictive_deviations(self._predictor, self._raw(X), threads_of(self.n_jobs))
        return mean, found.reshape(mean.shape)
