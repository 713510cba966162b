"""Levenberg-Marquardt on the user's own residuals."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._arrays import Floats, to_floats, to_matrix
from ._options import to_settings
from ._report import Callback, Report, make_report
from ._watch import for_core

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._generated import TrainOptions


class LeastSquaresResult(NamedTuple):
    """`covariance` is that of the parameters, or None if the data do not determine it."""

    parameters: Floats
    residuals: Floats
    covariance: Floats | None
    report: Report


def least_squares(
    residuals: Callable[[Floats], Any],
    start: Any,
    jacobian: Callable[[Floats], Any] | None = None,
    *,
    callback: Callback | None = None,
    **options: Unpack[TrainOptions],
) -> LeastSquaresResult:
    """Minimises the sum of squares of residuals(x), from `start`.

    jacobian(x) has a row a residual and a column a parameter; without it, central differences are
    taken. Residuals of NaN refuse a point. Here `tolerance` is 0 by default.
    """
    first = to_floats(start, "start")
    if first.ndim > 1:
        raise ValueError(f"start must be a vector, but its shape is {first.shape}")
    parameters, left, covariance, run = _core.least_squares(
        lambda x: to_floats(residuals(x), "the residuals").ravel(),
        first.ravel(),
        None
        if jacobian is None
        else lambda x: to_matrix(jacobian(x), "the Jacobian", vector_is_column=True),
        to_settings({"tolerance": 0, **options}),
        for_core(callback),
    )
    return LeastSquaresResult(
        parameters, left, covariance if covariance.size else None, make_report(run)
    )
