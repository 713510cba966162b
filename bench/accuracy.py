"""Accuracy, time and interval coverage of `widrow fit --model net`, beside scikit-learn's MLP.

Usage: accuracy.py [--splits N] [--efforts quick,normal] [SET ...]

Widrow's time is the whole command's, from starting the program to the saved model, and includes
its own cross-validation. Scikit-learn's is `fit` alone, on standardised inputs and targets.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
PROGRAM = ROOT / "build" / "widrow"

Cells = np.ndarray  # of strings, a row a line, the header first


@dataclass(frozen=True)
class DataSet:
    name: str
    inputs: int  # the target is the column after them
    splits: int
    target: float  # the error to reach at the default effort
    is_classification: bool = False


SETS = [
    DataSet("concrete", 8, 20, 4.6),
    DataSet("energy", 8, 20, 0.40),
    DataSet("yacht", 6, 20, 0.40),
    DataSet("kin8nm", 8, 5, 0.066),
    DataSet("naval", 16, 5, 5e-5),
    DataSet("pendigits", 16, 1, 0.025, is_classification=True),
    DataSet("letter", 16, 1, 0.04, is_classification=True),
]


@dataclass(frozen=True)
class Result:
    error: float
    seconds: float
    claimed: float = np.nan  # the error that `fit` printed
    coverage: float = np.nan


def read_cells(path: Path) -> Cells:
    return np.loadtxt(path, delimiter=",", dtype=str)


def published_splits(data: DataSet) -> Iterator[tuple[Cells, Cells]]:
    folder = DATA / "classification"
    if data.name == "pendigits":
        yield read_cells(folder / "pendigits-train.csv"), read_cells(folder / "pendigits-test.csv")
    elif data.name == "letter":
        cells = read_cells(folder / "letter.csv")
        yield cells[:16001], np.r_[cells[:1], cells[16001:]]
    else:
        cells = read_cells(DATA / "regression" / f"{data.name}.csv")[:, : data.inputs + 1]
        for line in (DATA / "regression" / f"{data.name}.test-rows.txt").read_text().splitlines():
            test_rows = np.array(line.split(), dtype=int) + 1
            yield np.delete(cells, test_rows, axis=0), cells[np.r_[0, test_rows]]


def first_target(*arguments: str | Path) -> dict[str, float]:
    done = subprocess.run([PROGRAM, *arguments, "--json"], check=True, capture_output=True)
    scores: dict[str, float] = json.loads(done.stdout)["targets"][0]
    return scores


def run_widrow(data: DataSet, train: Cells, test: Cells, effort: str) -> Result:
    measure = "error_rate" if data.is_classification else "rmse"
    interval = [] if data.is_classification else ["--interval", "0.9"]
    with tempfile.TemporaryDirectory() as folder:
        train_file, test_file, model = (Path(folder) / name for name in ("a.csv", "b.csv", "model"))
        np.savetxt(train_file, train, fmt="%s", delimiter=",")
        np.savetxt(test_file, test, fmt="%s", delimiter=",")
        start = time.perf_counter()
        claimed = first_target("fit", train_file, "--model", "net", "--effort", effort, "-o", model)
        seconds = time.perf_counter() - start
        scores = first_target("evaluate", model, test_file, *interval)
    return Result(scores[measure], seconds, claimed[measure], scores.get("coverage", np.nan))


def run_scikit_learn(data: DataSet, train: Cells, test: Cells) -> Result:
    x, x_test = (cells[1:, :-1].astype(float) for cells in (train, test))
    y, y_test = (
        cells[1:, -1].astype(str if data.is_classification else float) for cells in (train, test)
    )
    network = (
        MLPClassifier(random_state=0)
        if data.is_classification
        else TransformedTargetRegressor(MLPRegressor(random_state=0), transformer=StandardScaler())
    )
    start = time.perf_counter()
    model = make_pipeline(StandardScaler(), network).fit(x, y)
    seconds = time.perf_counter() - start
    predicted = model.predict(x_test)
    if data.is_classification:
        return Result(float(np.mean(predicted != y_test)), seconds)
    return Result(float(np.sqrt(np.mean((predicted - y_test) ** 2))), seconds)


def print_row(data: DataSet, method: str, results: list[Result], verdict: str) -> None:
    def mean(field: str, form: str) -> str:
        value = np.mean([getattr(result, field) for result in results])
        return "" if np.isnan(value) else format(value, form)

    form = ".2%" if data.is_classification else ".3g"
    cells = [
        mean("error", form),
        mean("claimed", form),
        mean("coverage", ".1%"),
        mean("seconds", ".3g"),
    ]
    print("|", " | ".join([data.name, method, *cells, verdict]), "|", flush=True)


def compare(data: DataSet, most_splits: int, efforts: list[str]) -> None:
    splits = [
        split
        for split, _ in zip(
            published_splits(data), range(min(data.splits, most_splits)), strict=False
        )
    ]
    if "quick" in efforts:
        with threadpool_limits(1):  # on these sizes more BLAS threads only slow it down
            peer = [run_scikit_learn(data, *split) for split in splits]
        print_row(data, "scikit-learn", peer, "")
    for effort in efforts:
        ours = [run_widrow(data, *split, effort) for split in splits]
        error = np.mean([result.error for result in ours])
        if effort == "quick":
            speed = sum(result.seconds for result in peer) / sum(result.seconds for result in ours)
            met = speed >= 2 and error < np.mean([result.error for result in peer])
            verdict = f"{speed:.1f}x as fast"
        else:
            met = error <= data.target
            verdict = format(data.target, ".1%" if data.is_classification else "g")
        print_row(data, effort, ours, f"{verdict}: {'met' if met else 'MISSED'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=[data.name for data in SETS])
    parser.add_argument("--splits", type=int, default=20, help="use at most this many")
    parser.add_argument("--efforts", default="quick,normal")
    arguments = parser.parse_args()
    if not DATA.is_dir():
        sys.exit(f"skipped: the benchmark data is not in {DATA}")
    warnings.simplefilter("ignore", ConvergenceWarning)
    print("| Set | Method | Test error | Printed by fit | 90% coverage | Seconds | Target |")
    print("| --- | --- | --: | --: | --: | --: | --- |")
    for data in SETS:
        if data.name in arguments.sets:
            compare(data, arguments.splits, arguments.efforts.split(","))


if __name__ == "__main__":
    main()
