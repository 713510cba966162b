"""Writes what follows from the library's option lists: the estimators' signatures, the stub of
the extension and the tables in the manual. Run it with `make python-sources`."""

import importlib
import math
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from nanobind.stubgen import StubGen

from widrow import _core
from widrow._options import NOT_PARAMETERS, from_words

#: To offer a kind, add its classes here: name, kind, module and base class. A base class may set
#: `_omitted`, the shared parameters that it does not take, and `_attributes` for its docstring.
ESTIMATORS = [
    ("Regressor", "auto", "_regressor.BaseRegressor"),
    ("Classifier", "auto", "_classifier.BaseClassifier"),
    *(
        (kind.capitalize() + task, kind, f"_{task.lower()}.Base{task}")
        for kind in ("net", "knn", "rbf", "svm", "counterprop")
        for task in ("Regressor", "Classifier")
    ),
    ("GpRegressor", "gp", "_gp.BaseGpRegressor"),
    ("GpClassifier", "gp", "_classifier.BaseClassifier"),
    ("FormulaRegressor", "formula", "_formula.BaseFormulaRegressor"),
    ("FormulaClassifier", "formula", "_formula.BaseFormulaClassifier"),
    ("Lvq", "lvq", "_lvq.BaseLvq"),
    ("Som", "som", "_som.BaseSom"),
    ("Competitive", "competitive", "_clusterer.BaseClusterer"),
    ("KMeans", "kmeans", "_clusterer.BaseClusterer"),
    ("Mixture", "mixture", "_mixture.BaseMixture"),
    ("Autoencoder", "autoencoder", "_autoencoder.BaseAutoencoder"),
    ("Rbm", "rbm", "_rbm.BaseRbm"),
    ("Narx", "narx", "_series.BaseSeries"),
    ("Rnn", "rnn", "_series.BaseSeries"),
    ("Lstm", "lstm", "_series.BaseSeries"),
    ("Gru", "gru", "_series.BaseSeries"),
    ("Esn", "esn", "_esn.BaseEsn"),
    ("Lsm", "lsm", "_esn.BaseLsm"),
]

ROOT = Path(__file__).resolve().parent.parent
HEADER = "# Written by scripts/generate_python.py. Do not edit.\n# ruff: noqa\n# fmt: off\n"
MANUAL_HEADER = "# Python options\n\n<!-- Written by scripts/generate_python.py. Do not edit. -->\n"
IMPORTS = """
from collections.abc import Mapping, Sequence
from math import inf
from os import PathLike
from typing import Any, Literal, TypedDict

from ._options import Seed
from ._report import Callback
"""
ATTRIBUTES = """
    Attributes
    ----------
    report_ : Report
        What was fitted, how it scored on held-out rows, and what was done to the data.
    n_features_in_ : int
        The number of columns of X.
    feature_names_in_ : ndarray of str
        Their names, if they had any.
"""


class Parameter(NamedTuple):
    name: str
    type: str
    default: Any
    help: str
    choices: Iterable[str] = ()

    def shown_default(self) -> str:
        is_infinite = isinstance(self.default, float) and math.isinf(self.default)
        return str(self.default) if is_infinite else repr(self.default)


RENAMED = {
    "seed": Parameter(
        "random_state", "Seed", 0, "The seed of every random choice; None draws one from NumPy"
    ),
    "threads": Parameter(
        "n_jobs",
        "int | None",
        None,
        "How many threads to use; None for all cores. It never changes the result",
    ),
}
PYTHON_ONLY = [
    Parameter("warm_start", "bool", False, "Whether fit goes on from the fitted model's weights"),
    Parameter("callback", "Callback | None", None, "Sees each Epoch, and returns True to stop"),
    Parameter("verbose", "bool", False, "Whether to show a progress bar"),
]


def to_parameter(option: dict[str, Any]) -> Parameter:
    default = from_words(option, option["default"])
    kind = f"Literal{option['choices']}" if option["choices"] else option["type"]
    if option["name"] == "checkpoint":
        kind += " | PathLike[str]"
    if option["name"] == "missing":
        kind += " | float"
    if option["is_list"]:
        kind += f" | Sequence[{kind}]"
    if option["name"] == "class_weight":
        kind += " | Mapping[Any, float]"
    if default is None:
        kind += " | None"
    text = option["help"].replace("30,30; none", "(30, 30); ()")
    return Parameter(option["name"], kind, default, text, option["choices"])


def shared_parameters() -> list[Parameter]:
    options = [o for o in _core.fit_options() if o["name"] not in NOT_PARAMETERS]
    return [RENAMED.get(o["name"]) or to_parameter(o) for o in options] + PYTHON_ONLY


def parameters_of(options: list[dict[str, Any]]) -> list[Parameter]:
    return [to_parameter(option) for option in options]


def docstring(summary: str, parameters: list[Parameter], tail: str = "") -> str:
    lines = [f'    """{summary}', "", "    Parameters", "    ----------"]
    for p in parameters:
        lines.append(f"    {p.name} : {p.type}, default={p.shown_default()}")
        lines.append(textwrap.indent(textwrap.fill(p.help + ".", 90), " " * 8))
    return "\n".join(lines) + f'\n{tail}    """\n'


def estimator(name: str, kind: str, base: str) -> str:
    module, base = base.split(".")
    parent = getattr(importlib.import_module(f"widrow.{module}"), base)
    shared = [p for p in shared_parameters() if p.name not in getattr(parent, "_omitted", ())]
    parameters = parameters_of(_core.kind_options(kind)) + shared
    summary = f"{_core.kinds()[kind]}. What is None is chosen from the data."
    attributes = ATTRIBUTES + getattr(parent, "_attributes", "")
    return (
        f"class {name}({base}):\n{docstring(summary, parameters, attributes)}\n"
        f"    __module__ = 'widrow'\n    _kind = {kind!r}\n\n"
        "    def __init__(\n        self,\n        *,\n"
        + "".join(f"        {p.name}: {p.type} = {p.shown_default()},\n" for p in parameters)
        + "    ) -> None:\n"
        + "".join(f"        self.{p.name} = {p.name}\n" for p in parameters)
    )


def typed_dict(name: str, summary: str, parameters: list[Parameter]) -> str:
    fields = "".join(f"    {p.name}: {p.type}\n" for p in parameters)
    return f"class {name}(TypedDict, total=False):\n{docstring(summary, parameters)}\n{fields}"


def table(title: str, parameters: list[Parameter]) -> str:
    rows = [f"## {title}\n", "| Name | Default | Meaning |", "| --- | --- | --- |"]
    for p in parameters:
        choices = ": " + ", ".join(f"`{choice}`" for choice in p.choices) if p.choices else ""
        rows.append(f"| `{p.name}` | `{p.shown_default()}` | {p.help}{choices} |")
    return "\n".join(rows) + "\n"


def sources() -> dict[Path, str]:
    """What each generated file should hold."""
    reading, training = parameters_of(_core.read_options()), parameters_of(_core.train_options())
    names = [name for name, _, _ in ESTIMATORS] + ["ReadOptions", "TrainOptions"]
    classes = [estimator(*entry) for entry in ESTIMATORS] + [
        typed_dict("ReadOptions", "The options of read_table.", reading),
        typed_dict("TrainOptions", "The options of Network.train and least_squares.", training),
    ]

    users: dict[tuple[str, ...], tuple[list[str], list[Parameter]]] = {}
    for name, kind, _ in ESTIMATORS:
        own = parameters_of(_core.kind_options(kind))
        users.setdefault(tuple(map(repr, own)), ([], own))[0].append(f"`{name}`")
    tables = [
        table("Every estimator", shared_parameters()),
        *(table(", ".join(titles), own) for titles, own in users.values()),
        table("`read_table`", reading),
        table("`Network.train` and `least_squares`", training),
    ]

    bases = sorted({base for _, _, base in ESTIMATORS})
    imports = IMPORTS + "".join(f"from .{base.replace('.', ' import ')}\n" for base in bases)
    stub = StubGen(_core)
    stub.put(_core)
    return {
        ROOT / "python/widrow/_generated.py": "\n\n".join(
            [f"{HEADER}{imports}\n__all__ = {names}\n", *classes]
        ),
        ROOT / "python/widrow/_core.pyi": HEADER + stub.get(),
        ROOT / "docs/python-options.md": "\n".join([MANUAL_HEADER, *tables]),
    }


if __name__ == "__main__":
    for path, text in sources().items():
        path.write_text(text, encoding="utf-8")
