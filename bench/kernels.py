"""The time to fit Gaussian processes and support vector machines, beside scikit-learn.

Usage: kernels.py [CASE ...]

Both sides have the same kernel, work in float64 and may use every core. In gp-learn both maximise
the exact marginal likelihood over a length scale for each input, the variance and the noise.
"""

import sys
import time
import warnings
from typing import Any

import numpy as np
from sklearn.datasets import make_friedman1
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from sklearn.svm import SVC, SVR

import widrow

INPUTS = 8
TEST_ROWS = 2000
GIVEN: dict[str, Any] = {"kernel": "gaussian", "holdout": 0, "length_scale": 3}
GAMMA = 0.5 / 3**2

#: The training rows, widrow's model and scikit-learn's.
CASES: dict[str, tuple[int, Any, Any]] = {
    "gp-fixed": (
        4000,
        widrow.GpRegressor(**GIVEN, noise=0.01, exact=True),
        GaussianProcessRegressor(RBF(3), alpha=0.01, optimizer=None),
    ),
    "gp-learn": (
        1000,
        widrow.GpRegressor(kernel="gaussian", holdout=0, exact=True),
        GaussianProcessRegressor(ConstantKernel() * RBF([3.0] * INPUTS) + WhiteKernel(0.03)),
    ),
    "svr": (8000, widrow.SvmRegressor(**GIVEN, cost=10, epsilon=0.1), SVR(C=10, gamma=GAMMA)),
    "svc": (20_000, widrow.SvmClassifier(**GIVEN, cost=10), SVC(C=10, gamma=GAMMA)),
}


def timed(model: Any, x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """The fit's seconds, the least of three if they are short, and the error on the last rows."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 1.5:
        start = time.perf_counter()
        model.fit(x[:-TEST_ROWS], y[:-TEST_ROWS])
        times.append(time.perf_counter() - start)
    predicted, actual = model.predict(x[-TEST_ROWS:]), y[-TEST_ROWS:]
    if y.dtype == bool:
        return min(times), float(np.mean(predicted != actual))
    return min(times), float(np.sqrt(np.mean((predicted - actual) ** 2)))


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    print("| Case | Rows | widrow, s | scikit-learn, s | Faster by | Test errors |")
    print("| --- | --: | --: | --: | --: | --: |")
    for name in sys.argv[1:] or CASES:
        rows, ours, theirs = CASES[name]
        x, y = make_friedman1(rows + TEST_ROWS, INPUTS, noise=1, random_state=0)
        x, y = ((v - v[:rows].mean(axis=0)) / v[:rows].std(axis=0) for v in (x, y))
        y = y > 0 if name == "svc" else y
        (own, own_error), (peer, peer_error) = timed(ours, x, y), timed(theirs, x, y)
        print(
            f"| {name} | {rows} | {own:.3g} | {peer:.3g} | {peer / own:.1f}x "
            f"| {own_error:.4f}, {peer_error:.4f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
