"""What every estimator does: hand a table to the library's fit(), and keep the predictor."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Floats, check_shape, to_array, to_floats
from ._base import Base, not_fitted
from ._columns import (
    Column,
    Frame,
    default_names,
    is_categorical,
    is_frame,
    refuse_numbers_as_text,
    text_column,
    to_column,
)
from ._inputs import Inputs
from ._network import Network
from ._optimum import Optimum, Ranges, find_optimum
from ._options import NOT_PARAMETERS, Seed, from_words, seed_of, threads_of, to_settings
from ._page import Page
from ._report import Callback, Report, make_report
from ._table import Table, trusted_names
from ._watch import supervise

if TYPE_CHECKING:
    from typing_extensions import Self

_CLASSES: dict[tuple[str, str], type[Estimator]] = {}


@cache
def _options_of(kind: str) -> list[dict[str, Any]]:
    """Those that are parameters under the library's own names."""
    others = (*NOT_PARAMETERS, "seed", "threads")
    return [o for o in _core.kind_options(kind) + _core.fit_options() if o["name"] not in others]


def _recorded_params(kind: str, words: dict[str, list[str]]) -> dict[str, Any]:
    """The parameters that a fit's record holds."""
    params = {
        o["name"]: from_words(o, words[o["name"]]) for o in _options_of(kind) if o["name"] in words
    }
    return params | {"random_state": int(words.get("seed", ["0"])[0])}


def _unused(name: str, taken: list[str]) -> str:
    while name in taken:
        name += "_"
    taken.append(name)
    return name


class Estimator(Base):
    """A subclass names a kind and a task, and turns y into columns and predictions into y."""

    _kind: ClassVar[str]
    _task: ClassVar[str]

    random_state: Seed
    n_jobs: int | None
    warm_start: bool
    callback: Callback | None
    verbose: bool

    n_features_in_: int
    feature_names_in_: NDArray[np.object_]
    report_: Report

    def __init_subclass__(cls) -> None:
        if "_kind" in vars(cls):
            _CLASSES.setdefault((cls._kind, cls._task), cls)

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Learns from the rows of X, leaving out those whose y is missing.

        Rows with the same value in `groups` are held out together. After Ctrl-C the estimator
        keeps the best model so far, if there is one.
        """
        self._fit(X, y, sample_weight, groups, assess=False)
        return self

    def fit_report(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Page:
        """Fits as fit() does, and gives a page of scores and figures on the held-out rows."""
        assessment = self._fit(X, y, sample_weight, groups, assess=True)
        assert assessment is not None
        return self._page(assessment)

    def report(self, X: Any, y: Any) -> Page:
        """A page of scores and figures on these rows, which flatter it if it learnt from them."""
        predictor, frame = self._predictor, Frame(X, "X")
        columns = list(self._inputs.columns(frame).values())
        _, cells, _ = self._split_targets(y, frame.rows)
        self._check_target_count(len(cells))
        for target, raw in zip(self.encoding_["targets"], self._raw_targets(cells).T, strict=True):
            if levels := list(target.get("levels", ())):
                places = np.where(raw < 0, len(levels), raw)
                _unused("(unknown)", levels)
                columns.append(Column(target["name"], "text", places, levels))
            else:
                columns.append(Column(target["name"], "number", raw))
        return self._page(_core.assess(predictor, columns, threads_of(self.n_jobs)))

    def _page(self, assessment: _core.Assessment) -> Page:
        words = self._predictor.record().get("options", {})
        again = type(self)(**_recorded_params(self._kind, words))
        more = [
            f", {name}={name}"
            for option, name in (("weight", "sample_weight"), ("group", "groups"))
            if any(words.get(option, ()))
        ]
        # A warm start also depends on the fits before it.
        command = "" if self.warm_start else f"widrow.{again!r}.fit(X, y{''.join(more)})"
        return Page(self._predictor, assessment, command, threads_of(self.n_jobs))

    def _fit(
        self, X: Any, y: Any, sample_weight: Any, groups: Any, *, assess: bool
    ) -> _core.Assessment | None:
        frame = Frame(X, "X")
        if frame.rows == 0 or not frame.columns:
            raise ValueError(
                f"X has 0 {'feature' if frame.rows else 'sample'}(s) "
                f"(shape=({frame.rows}, {len(frame.columns)})) while a minimum of 1 is required."
            )
        warm = self.warm_start and self.__sklearn_is_fitted__()
        inputs = (
            list(self._inputs.columns(frame).values()) if warm else self._first_inputs(frame, X)
        )
        taken = list(self._inputs.names) if warm else [column.name for column in inputs]
        names, cells, flat = self._split_targets(y, frame.rows)
        if warm:
            self._check_target_count(len(cells))
            names = [target["name"] for target in self.encoding_["targets"]]
        targets, labels = self._to_targets([_unused(name, taken) for name in names], cells, warm)

        trusted = {*trusted_names(X), *trusted_names(y)}
        columns = [
            c._replace(type="trusted") if c.type == "number" and c.name in trusted else c
            for c in inputs + targets
        ]
        options = {o["name"]: getattr(self, o["name"]) for o in _options_of(self._kind)}
        options.update(
            inputs=[column.name for column in inputs],
            target=[column.name for column in targets],
            task=self._task,
            seed=seed_of(self.random_state),
            threads=threads_of(self.n_jobs),
        )
        if sample_weight is not None:
            options["weight"] = _unused("sample_weight", taken)
            columns.append(
                Column(options["weight"], "number", weights_of(sample_weight, frame.rows))
            )
        if groups is not None:
            options["group"] = _unused("groups", taken)
            members = check_shape(to_array(groups, "groups"), (frame.rows,), "groups")
            columns.append(text_column(options["group"], members))
        settings = to_settings(options)
        start = self._inputs.predictor if warm else None
        kept: list[_core.Assessment | None] = []

        def keep(result: tuple[_core.Predictor, Any, _core.Assessment | None] | None) -> None:
            if result is not None:
                self._adopt(result[0], result[1], flat=flat, labels=labels)
                kept.append(result[2])

        supervise(
            lambda watch, ask: _core.fit(self._kind, columns, settings, start, watch, ask, assess),
            keep,
            self.callback,
            self.verbose,
        )
        if not kept:
            raise RuntimeError("the callback stopped the fit before any model was trained")
        return kept[0]

    def input_derivatives(self, X: Any) -> Floats:
        """d output / d input, in the columns' own units, with shape (rows, outputs, inputs).

        The outputs are a regressor's targets or a classifier's probabilities. If predict() gives
        one number a row, that axis is left out. It is NaN for a category or a missing cell.
        """
        raw = self._raw(X)
        slopes = self._inputs.predictor.input_derivatives(raw, threads_of(self.n_jobs))
        return slopes.reshape(len(raw), slopes.shape[1] // raw.shape[1], raw.shape[1])

    def optimize(
        self,
        *,
        maximize: str | None = None,
        minimize: str | None = None,
        hit: Mapping[str, float] | None = None,
        fix: Mapping[str, Any] | None = None,
        bound: Ranges | None = None,
        limit: Ranges | None = None,
        extrapolate: bool = False,
        interval: float | None = None,
        random_state: Seed = 0,
    ) -> Optimum:
        """The inputs that give the best prediction, among those like the training rows.

        Give one of `maximize`, `minimize` and `hit={name: value}`. Each names a target, or a
        class's probability as in "grade_probability_good". `fix` holds inputs at values; `bound`
        keeps inputs, and `limit` predictions, within (low, high), where None is an open end.
        `extrapolate` lets the search leave the data. `interval` is a level, by default 0.9.
        """
        if not self.__sklearn_is_fitted__():
            raise not_fitted(self)
        return find_optimum(
            self._inputs,
            threads_of(self.n_jobs),
            maximize=maximize,
            minimize=minimize,
            hit=hit,
            fix=fix,
            bound=bound,
            limit=limit,
            extrapolate=extrapolate,
            interval=interval,
            seed=seed_of(random_state),
        )

    def encode(self, X: Any) -> Floats:
        """The scaled and encoded inputs that the model itself sees."""
        raw = self._raw(X)
        return self._inputs.predictor.encode(raw)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .widrow file, for load(), the command line, C++ and Octave."""
        self._predictor.save(path)

    def export(
        self,
        path: str | os.PathLike[str],
        *,
        name: str | None = None,
        float32: bool = False,
        interval: float | None = None,
    ) -> dict[str, Any]:
        """Writes the whole model as .c, .onnx, .py (NumPy), .m (MATLAB) or .txt (the formula).

        `name` is the prefix in C, `float32` is for C and ONNX, and `interval` is the level of the
        bounds, by default 0.9. Returns the files, the inputs and outputs in order, and for C the
        flash and stack that it needs.
        """
        settings = to_settings({"name": name, "float32": float32, "interval": interval})
        return dict(self._predictor.export(path, settings))

    @property
    def encoding_(self) -> dict[str, Any]:
        """The inputs and targets, and each feature's and output's center and scale."""
        return self._predictor.encoding()

    @property
    def model_(self) -> dict[str, Any]:
        """A copy of the model as its file holds it, with its weights as arrays."""
        return self._predictor.model()

    @property
    def networks_(self) -> list[Network]:
        """Copies of the networks whose outputs on encode(X) are averaged."""
        if self._predictor.kind() != "net":
            raise AttributeError(f"a model of kind {self._predictor.kind()} has no networks_")
        return [Network._from_tree(member) for member in self.model_["members"]]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_inputs")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = tags.target_tags.multi_output = True
        return tags

    def _to_targets(
        self, names: list[str], cells: list[NDArray[Any]], warm: bool
    ) -> tuple[list[Column], Any]:
        """The columns to fit, and what _adopt needs to give back labels as they came."""
        raise NotImplementedError

    def _adopt(
        self, predictor: _core.Predictor, run: dict[str, Any], *, flat: bool, labels: Any = None
    ) -> None:
        self._inputs = Inputs(predictor, type(self).__name__)
        self._flat = flat
        self.n_features_in_ = len(self._inputs.names)
        vars(self).pop("feature_names_in_", None)
        if self._inputs.named:
            self.feature_names_in_ = np.array(self._inputs.names, dtype=object)
        self.report_ = make_report(run, predictor.record())

    @property
    def _predictor(self) -> _core.Predictor:
        if not self.__sklearn_is_fitted__():
            raise not_fitted(self)
        return self._inputs.predictor

    def _raw(self, X: Any) -> Floats:
        if not hasattr(self, "_inputs"):
            raise not_fitted(self)
        return self._inputs.raw(X, threads_of(self.n_jobs))

    def _outputs(self, X: Any) -> Floats:
        raw = self._raw(X)
        return self._inputs.predictor.predict(raw, threads_of(self.n_jobs))

    @staticmethod
    def _first_inputs(frame: Frame, X: Any) -> list[Column]:
        names = frame.names or default_names(len(frame.columns))
        columns = [to_column(name, data) for name, data in zip(names, frame.columns, strict=True)]
        for column, data in zip(columns, frame.columns, strict=True):
            if not isinstance(X, Table) and not is_categorical(data):  # those chose their types
                refuse_numbers_as_text(column)
        return columns

    def _split_targets(self, y: Any, rows: int) -> tuple[list[str], list[NDArray[Any]], bool]:
        """Each target's name and cells, and whether y has one dimension."""
        if y is None:
            raise ValueError(
                f"{type(self).__name__} requires y to be passed, but the target y is None"
            )
        name = getattr(y, "name", None)
        data = y if is_frame(y) else to_array(y, "y")
        flat = isinstance(data, np.ndarray) and data.ndim == 1
        frame = Frame(data[:, np.newaxis] if flat else data, "y")
        if frame.rows != rows or not frame.columns:
            raise ValueError(
                f"X has {rows} rows, but y has {frame.rows} rows of {len(frame.columns)} targets"
            )
        if flat:
            names = [name if isinstance(name, str) and name else "y"]
        else:
            names = frame.names or [f"y{j + 1}" for j in range(len(frame.columns))]
        return names, [to_array(column, "y") for column in frame.columns], flat

    def _check_target_count(self, count: int) -> None:
        if count != len(self.encoding_["targets"]):
            raise ValueError(
                f"y has {count} columns, but the model predicts {len(self.encoding_['targets'])}"
            )

    def _scores(self, X: Any, y: Any, sample_weight: Any) -> list[dict[str, Any]]:
        outputs = self._outputs(X)
        _, cells, _ = self._split_targets(y, len(outputs))
        self._check_target_count(len(cells))
        weights = np.empty(0) if sample_weight is None else weights_of(sample_weight, len(outputs))
        scores = self._predictor.score(outputs, self._raw_targets(cells), weights)
        if any(score["rows"] == 0 for score in scores):
            raise ValueError("y has no values to score on")
        return list(scores)

    def _raw_targets(self, cells: list[NDArray[Any]]) -> Floats:
        raise NotImplementedError


def weights_of(sample_weight: Any, rows: int) -> Floats:
    weights = to_floats(sample_weight, "sample_weight")
    if weights.ndim == 0:
        weights = np.full(rows, weights)
    check_shape(weights, (rows,), "sample_weight")
    bad = np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))
    if bad.size:
        raise ValueError(
            f"sample_weight[{bad[0]}] is {weights[bad[0]]}, but must be finite, and 0 or more"
        )
    if not weights.any():
        raise ValueError("every sample_weight is zero; at least one must be above that")
    return weights


def load(path: str | os.PathLike[str]) -> Any:
    """The fitted estimator in a .widrow file, whichever interface wrote it."""
    predictor = _core.Predictor.load(path)
    encoding, words = predictor.encoding(), predictor.record().get("options", {})
    kind = predictor.kind()
    estimator = _CLASSES[kind, encoding["task"]](**_recorded_params(kind, words))
    estimator._adopt(predictor, {}, flat=len(encoding["targets"]) == 1)
    return estimator
