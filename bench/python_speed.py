"""Times training from Python against C++, and prediction against scikit-learn's MLPRegressor.

Prints Markdown tables. Each time is the best of several.
"""

import subprocess
import tempfile
import time
import timeit
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

import widrow

BASELINE = Path(__file__).resolve().parent.parent / "build/bench/python_baseline"
INPUTS = 8


def make_data(rows: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, (rows, INPUTS))
    y = np.sin(3 * x[:, 0] * x[:, 1]) + x[:, 2] ** 2 + x[:, 3] + random.normal(0, 0.1, rows)
    return x, y


def train(x: np.ndarray, y: np.ndarray, hidden: int, epochs: int) -> float:
    return widrow.mlp([INPUTS, hidden, 1]).train(x, y, max_epochs=epochs, tolerance=0).loss


def fit(x: np.ndarray, y: np.ndarray) -> float:
    return widrow.Regressor(effort="quick").fit(x, y).report_.targets[0]["rmse"]


def compare_training(title: str, rows: int, job: Callable[..., float], *settings: int) -> None:
    x, y = make_data(rows)
    cpp, python = [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data.csv"
        np.savetxt(path, np.column_stack([x, y]), delimiter=",")
        for _ in range(4):
            command = [str(BASELINE), str(path), job.__name__, *map(str, settings)]
            for line in subprocess.check_output(command, text=True).splitlines():
                seconds, cpp_error = map(float, line.split())
                cpp.append(seconds)
                start = time.perf_counter()
                error = job(x, y, *settings)
                python.append(time.perf_counter() - start)
                if error != cpp_error:
                    raise RuntimeError(f"{title}: the errors differ, {error} and {cpp_error}")
    extra = min(python) / min(cpp) - 1
    print(f"| {title} | {rows} | {1e3 * min(cpp):.1f} | {1e3 * min(python):.1f} | {extra:+.1%} |")


def seconds_to_predict(model: Any, x: np.ndarray, calls: int) -> float:
    return min(timeit.repeat(partial(model.predict, x), number=calls, repeat=4)) / calls


def compare_prediction(title: str, ours: Any, theirs: Any, many: np.ndarray) -> None:
    cells = [title]
    for x, calls, unit in ((many[:1], 2000, 1e6), (many, 1, 1e3)):
        own, other = (seconds_to_predict(model, x, calls) for model in (ours, theirs))
        cells += [f"{unit * own:.1f}", f"{unit * other:.1f}", f"{own / other:.2f}"]
    print(f"| {' | '.join(cells)} |")


def main() -> None:
    print("| Training | Rows | C++, ms | Python, ms | Extra |\n| --- | --: | --: | --: | --: |")
    compare_training("`Network.train`, 8-10-1, 100 epochs", 1030, train, 10, 100)
    compare_training("`Network.train`, 8-50-1, 20 epochs", 8192, train, 50, 20)
    compare_training('`Regressor(effort="quick").fit`', 200, fit)
    compare_training('`Regressor(effort="quick").fit`', 5000, fit)

    print(
        "\n| Network | One row, µs | MLPRegressor | Ratio | 10⁶ rows, ms | MLPRegressor | Ratio |"
    )
    print("| --- |" + " --: |" * 6)
    warnings.simplefilter("ignore", ConvergenceWarning)
    (x, y), (many, _) = make_data(1000), make_data(1_000_000)
    cases: list[tuple[tuple[int, ...], Any]] = [
        ((10,), "relu"),
        ((10,), "tanh"),
        ((30, 30), "tanh"),
        ((100,), "relu"),
    ]
    for hidden, transfer in cases:
        ours = widrow.NetRegressor(
            hidden=hidden, transfer=transfer, trainer="adam", committee=1, max_epochs=3
        ).fit(x, y)
        theirs = MLPRegressor(hidden_layer_sizes=hidden, activation=transfer, max_iter=3).fit(x, y)
        compare_prediction(f"{ours.networks_[0].shape}, {transfer}", ours, theirs, many)
    default = widrow.Regressor().fit(x, y)
    theirs = MLPRegressor(max_iter=3).fit(x, y)
    compare_prediction(f"Each one's default: {default.report_.summary}", default, theirs, many)


if __name__ == "__main__":
    main()
