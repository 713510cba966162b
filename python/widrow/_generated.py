# Written by scripts/generate_python.py. Do not edit.
# ruff: noqa
# fmt: off

from collections.abc import Sequence
from math import inf
from os import PathLike
from typing import Literal, TypedDict

from ._options import Seed
from ._report import Callback
from ._classifier import BaseClassifier
from ._regressor import BaseRegressor

__all__ = ['Regressor', 'Classifier', 'NetRegressor', 'NetClassifier', 'ReadOptions', 'TrainOptions']


class Regressor(BaseRegressor):
    """Chooses among the kinds below. What is None is chosen from the data.

    Parameters
    ----------
    hidden : int | Sequence[int] | None, default=None
        The size of each hidden layer, such as (30, 30); () for a linear model.
    trainer : Literal['lm', 'bayes', 'lbfgs', 'scg', 'rprop', 'adam'] | None, default=None
        The training algorithm.
    committee : int | None, default=None
        How many networks to average.
    transfer : Literal['linear', 'tanh', 'logistic', 'relu', 'softplus', 'silu', 'elliott', 'gaussian', 'triangle', 'saturate', 'saturate_symmetric', 'step', 'sign', 'softmax', 'winner'] | None, default=None
        The hidden layers' transfer function.
    shortcuts : Literal['none', 'output', 'all'], default='none'
        Connections that skip layers: from the input to the output, or all.
    init : Literal['nguyen_widrow', 'glorot', 'uniform', 'zero'], default='glorot'
        How the first weights are drawn.
    max_epochs : int | None, default=None
        The most epochs in a run.
    validation : float | None, default=None
        The share of the training rows kept back to stop and to choose on; 0 for none.
    patience : int | None, default=None
        Stop after this many epochs without a better validation loss.
    weight_decay : float | None, default=None
        The penalty on the weights' squares, for scaled data; bayes starts from it.
    learning_rate : float | None, default=None
        The largest step of adam.
    batch_size : int | None, default=None
        The most rows in a step of adam.
    precision : Literal['mixed', 'float64'], default='mixed'
        Whether float32 may shape the steps of lm, bayes and adam.
    device : Literal['cpu', 'cuda'], default='cpu'
        Where to train; this release has only the cpu.
    max_bytes : int | None, default=None
        The most flash that the model's C export may take.
    log : str | Sequence[str], default=()
        Positive, skewed columns to model by their logarithms.
    split : Literal['random', 'time'] | None, default=None
        How rows are held out; by default by time if there are dates, else at random.
    holdout : float | None, default=None
        Score on this one share of the rows instead of cross-validating; 0 for none.
    effort : Literal['quick', 'normal', 'thorough'], default='normal'
        How much work to spend on the search and the committee.
    random_state : Seed, default=0
        The seed of every random choice; None draws one from NumPy.
    n_jobs : int | None, default=None
        How many threads to use; None for all cores. It never changes the result.
    checkpoint : str | PathLike[str] | None, default=None
        A file in which to keep the state of training.
    checkpoint_seconds : float, default=10.0
        How often to write the checkpoint.
    resume : bool, default=False
        Go on from the checkpoint, to the same model as an unbroken run.
    warm_start : bool, default=False
        Whether fit goes on from the fitted model's weights.
    callback : Callback | None, default=None
        Sees each Epoch, and returns True to stop.
    verbose : bool, default=False
        Whether to show a progress bar.

    Attributes
    ----------
    report_ : Report
        What was fitted, how it scored on held-out rows, and what was done to the data.
    n_features_in_ : int
        The number of columns of X.
    feature_names_in_ : ndarray of str
        Their names, if they had any.
    """

    __module__ = 'widrow'
    _kind = 'auto'

    def __init__(
        self,
        *,
        hidden: int | Sequence[int] | None = None,
        trainer: Literal['lm', 'bayes', 'lbfgs', 'scg', 'rprop', 'adam'] | None = None,
        committee: int | None = None,
        transfer: Literal['linear', 'tanh', 'logistic', 'relu', 'softplus', 'silu', 'elliott', 'gaussian', 'triangle', 'saturate', 'saturate_symmetric', 'step', 'sign', 'softmax', 'winner'] | None = None,
        shortcuts: Literal['none', 'output', 'all'] = 'none',
        init: Literal['nguyen_widrow', 'glorot', 'uniform', 'zero'] = 'glorot',
        max_epochs: int | None = None,
        validation: float | None = None,
        patience: int | None = None,
        weight_decay: float | None = None,
        learning_rate: float | None = None,
        batch_size: int | None = None,
        precision: Literal['mixed', 'float64'] = 'mixed',
        device: Literal['cpu', 'cuda'] = 'cpu',
        max_bytes: int | None = None,
        log: str | Sequence[str] = (),
        split: Literal['random', 'time'] | None = None,
        holdout: float | None = None,
        effort: Literal['quick', 'normal', 'thorough'] = 'normal',
        random_state: Seed = 0,
        n_jobs: int | None = None,
        checkpoint: str | PathLike[str] | None = None,
        checkpoint_seconds: float = 10.0,
        resume: bool = False,
        warm_start: bool = False,
        callback: Callback | None = None,
        verbose: bool = False,
    ) -> None:
        self.hidden = hidden
        self.trainer = trainer
        self.committee = committee
        self.transfer = transfer
        self.shortcuts = shortcuts
        self.init = init
        self.max_epochs = max_epochs
        self.validation = validation
        self.patience = patience
        self.weight_decay = weight_decay
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.precision = precision
        self.device = device
        self.max_bytes = max_bytes
        self.log = log
        self.split = split
        self.holdout = holdout
        self.effort = effort
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.checkpoint = checkpoint
        self.checkpoint_seconds = checkpoint_seconds
        self.resume = resume
        self.warm_start = warm_start
        self.callback = callback
        self.verbose = verbose


class Classifier(BaseClassifier):
    """Chooses among the kinds below. What is None is chosen from the data.

    Parameters
    ----------
    hidden : int | Sequence[int] | None, default=None
        The size of each hidden layer, such as (30, 30); () for a linear model.
    trainer : Literal['lm', 'bayes', 'lbfgs', 'scg', 'rprop', 'adam'] | None, default=None
        The training algorithm.
    committee : int | None, default=None
        How many networks to average.
    transfer : Literal['linear', 'tanh', 'logistic', 'relu', 'softplus', 'silu', 'elliott', 'gaussian', 'triangle', 'saturate', 'saturate_symmetric', 'step', 'sign', 'softmax', 'winner'] | None, default=None
        The hidden layers' transfer function.
    shortcuts : Literal['none', 'output', 'all'], default='none'
        Connections that skip layers: from the input to the output, or all.
    init : Literal['nguyen_widrow', 'glorot', 'uniform', 'zero'], default='glorot'
        How the first weights are drawn.
    max_epochs : int | None, default=None
        The most epochs in a run.
    validation : float | None, default=None
        The share of the training rows kept back to stop and to choose on; 0 for none.
    patience : int | None, default=None
        Stop after this many epochs without a better validation loss.
    weight_decay : float | None, default=None
        The penalty on the weights' squares, for scaled data; bayes starts from it.
    learning_rate : float | None, default=None
        The largest step of adam.
    batch_size : int | None, default=None
        The most rows in a step of adam.
    precision : Literal['mixed', 'float64'], default='mixed'
        Whether float32 may shape the steps of lm, bayes and adam.
    device : Literal['cpu', 'cuda'], default='cpu'
        Where to train; this release has only the cpu.
    max_bytes : int | None, default=None
        The most flash that the model's C export may take.
    log : str | Sequence[str], default=()
        Positive, skewed columns to model by their logarithms.
    split : Literal['random', 'time'] | None, default=None
        How rows are held out; by default by time if there are dates, else at random.
    holdout : float | None, default=None
        Score on this one share of the rows instead of cross-validating; 0 for none.
    effort : Literal['quick', 'normal', 'thorough'], default='normal'
        How much work to spend on the search and the committee.
    random_state : Seed, default=0
        The seed of every random choice; None draws one from NumPy.
    n_jobs : int | None, default=None
        How many threads to use; None for all cores. It never changes the result.
    checkpoint : str | PathLike[str] | None, default=None
        A file in which to keep the state of training.
    checkpoint_seconds : float, default=10.0
        How often to write the checkpoint.
    resume : bool, default=False
        Go on from the checkpoint, to the same model as an unbroken run.
    warm_start : bool, default=False
        Whether fit goes on from the fitted model's weights.
    callback : Callback | None, default=None
        Sees each Epoch, and returns True to stop.
    verbose : bool, default=False
        Whether to show a progress bar.

    Attributes
    ----------
    report_ : Report
        What was fitted, how it scored on held-out rows, and what was done to the data.
    n_features_in_ : int
        The number of columns of X.
    feature_names_in_ : ndarray of str
        Their names, if they had any.
    """

    __module__ = 'widrow'
    _kind = 'auto'

    def __init__(
        self,
        *,
        hidden: int | Sequence[int] | None = None,
        trainer: Literal['lm', 'bayes', 'lbfgs', 'scg', 'rprop', 'adam'] | None = None,
        committee: int | None = None,
        transfer: Literal['linear', 'tanh', 'logistic', 'relu', 'softplus', 'silu', 'elliott', 'gaussian', 'triangle', 'saturate', 'saturate_symmetric', 'step', 'sign', 'softmax', 'winner'] | None = None,
        shortcuts: Literal['none', 'output', 'all'] = 'none',
        init: Literal['nguyen_widrow', 'glorot', 'uniform', 'zero'] = 'glorot',
        max_epochs: int | None = None,
        validation: float | None = None,
        patience: int | None = None,
        weight_decay: float | None = None,
        learning_rate: float | None = None,
        batch_size: int | None = None,
        precision: Literal['mixed', 'float64'] = 'mixed',
        device: Literal['cpu', 'cuda'] = 'cpu',
        max_bytes: int | None = None,
        log: str | Sequence[str] = (),
        split: Literal['random', 'time'] | None = None,
        holdout: float | None = None,
        effort: Literal['quick', 'normal', 'thorough'] = 'normal',
        random_state: Seed = 0,
        n_jobs: int | None = None,
        checkpoint: str | PathLike[str] | None = None,
        checkpoint_seconds: float = 10.0,
        resume: bool = False,
        warm_start: bool = False,
        callback: Callback | None = None,
        verbose: bool = False,
    ) -> None:
        self.hidden = hidden
        self.trainer = trainer
        self.committee = committee
        self.transfer = transfer
        self.shortcuts = shortcuts
        self.init = init
        self.max_epochs = max_epochs
        self.validation = validation
        self.patience = patience
        self.weight_decay = weight_decay
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.precision = precision
        self.device = device
        self.max_bytes = max_bytes
        self.log = log
        self.split = split
        self.holdout = holdout
        self.effort = effort
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.checkpoint = checkpoint
        self.checkpoint_seconds = checkpoint_seconds
        self.resume = resume
        self.warm_start = warm_start
        self.callback = callback
        self.verbose = verbose


class NetRegressor(BaseRegressor):
    """A committee of feed-forward networks. What is None is chosen from the data.

    Parameters
    ----------
    hidden : int | Sequence[int] | None, default=None
        The size of each hidden layer, such as (30, 30); () for a linear model.
    trainer : Literal['lm', 'bayes', 'lbfgs', 'scg', 'rprop', 'adam'] | None, default=None
        The training algorithm.
    committee : int | None, default=None
        How many networks to average.
    transfer : Literal['linear', 'tanh', 'logistic', 'relu', 'softplus', 'silu', 'elliott', 'gaussian', 'triangle', 'saturate', 'saturate_symmetric', 'step', 'sign', 'softmax', 'winner'] | None, default=None
        The hidden layers' transfer function.
    shortcuts : Literal['none', 'output', 'all'], default='none'
        Connections that skip layers: from the input to the output, or all.
    init : Literal['nguyen_widrow', 'glorot', 'uniform', 'zero'], default='glorot'
        How the first weights are drawn.
    max_epochs : int | None, default=None
        The most epochs in a run.
    validation : float | None, default=None
        The share of the training rows kept back to stop and to choose on; 0 for none.
    patience : int | None, default=None
        Stop after this many epochs without a better validation loss.
    weight_decay : float | None, default=None
        The penalty on the weights' squares, for scaled data; bayes starts from it.
    learning_rate : float | None, default=None
        The largest step of adam.
    batch_size : int | None, default=None
        The most rows in a step of adam.
    precision : Literal['mixed', 'float64'], default='mixed'
        Whether float32 may shape the steps of lm, bayes and adam.
    device : Literal['cpu', 'cuda'], default='cpu'
        Where to train; this release has only the cpu.
    max_bytes : int | None, default=None
        The most flash that the model's C export may take.
    log : str | Sequence[str], default=()
        Positive, skewed columns to model by their logarithms.
    split : Literal['random', 'time'] | None, default=None
        How rows are held out; by default by time if there are dates, else at random.
    holdout : float | None, default=None
        Score on this one share of the rows instead of cross-validating; 0 for none.
    effort : Literal['quick', 'normal', 'thorough'], default='normal'
        How much work to spend on the search and the committee.
    random_state : Seed, default=0
        The seed of every random choice; None draws one from NumPy.
    n_jobs : int | None, default=None
        How many threads to use; None for all cores. It never changes the result.
    checkpoint : str | PathLike[str] | None, default=None
        A file in which to keep the state of training.
    checkpoint_seconds : float, default=10.0
        How often to write the checkpoint.
    resume : bool, default=False
        Go on from the checkpoint, to the same model as an unbroken run.
    warm_start : bool, default=False
        Whether fit goes on from the fitted model's weights.
    callback : Callback | None, default=None
        Sees each Epoch, and returns True to stop.
    verbose : bool, default=False
        Whether to show a progress bar.

    Attributes
    ----------
    report_ : Report
        What was fitted, how it scored on held-out rows, and what was done to the data.
    n_features_in_ : int
        The number of columns of X.
    feature_names_in_ : ndarray of str
        Their names, if they had any.
    """

    __module__ = 'widrow'
    _kind = 'net'

    def __init__(
        self,
        *,
        hidden: int | Sequence[int] | None = None,
        trainer: Literal['lm', 'bayes', 'lbfgs', 'scg', 'rprop', 'adam'] | None = None,
        committee: int | None = None,
        transfer: Literal['linear', 'tanh', 'logistic', 'relu', 'softplus', 'silu', 'elliott', 'gaussian', 'triangle', 'saturate', 'saturate_symmetric', 'step', 'sign', 'softmax', 'winner'] | None = None,
        shortcuts: Literal['none', 'output', 'all'] = 'none',
        init: Literal['nguyen_widrow', 'glorot', 'uniform', 'zero'] = 'glorot',
        max_epochs: int | None = None,
        validation: float | None = None,
        patience: int | None = None,
        weight_decay: float | None = None,
        learning_rate: float | None = None,
        batch_size: int | None = None,
        precision: Literal['mixed', 'float64'] = 'mixed',
        device: Literal['cpu', 'cuda'] = 'cpu',
        max_bytes: int | None = None,
        log: str | Sequence[str] = (),
        split: Literal['random', 'time'] | None = None,
        holdout: float | None = None,
        effort: Literal['quick', 'normal', 'thorough'] = 'normal',
        random_state: Seed = 0,
        n_jobs: int | None = None,
        checkpoint: str | PathLike[str] | None = None,
        checkpoint_seconds: float = 10.0,
        resume: bool = False,
        warm_start: bool = False,
        callback: Callback | None = None,
        verbose: bool = False,
    ) -> None:
        self.hidden = hidden
        self.trainer = trainer
        self.committee = committee
        self.transfer = transfer
        self.shortcuts = shortcuts
        self.init = init
        self.max_epochs = max_epochs
        self.validation = validation
        self.patience = patience
        self.weight_decay = weight_decay
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.precision = precision
        self.device = device
        self.max_bytes = max_bytes
        self.log = log
        self.split = split
        self.holdout = holdout
        self.effort = effort
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.checkpoint = checkpoint
        self.checkpoint_seconds = checkpoint_seconds
        self.resume = resume
        self.warm_start = warm_start
        self.callback = callback
        self.verbose = verbose


class NetClassifier(BaseClassifier):
    """A committee of feed-forward networks. What is None is chosen from the data.

    Parameters
    ----------
    hidden : int | Sequence[int] | None, default=None
        The size of each hidden layer, such as (30, 30); () for a linear model.
    trainer : Literal['lm', 'bayes', 'lbfgs', 'scg', 'rprop', 'adam'] | None, default=None
        The training algorithm.
    committee : int | None, default=None
        How many networks to average.
    transfer : Literal['linear', 'tanh', 'logistic', 'relu', 'softplus', 'silu', 'elliott', 'gaussian', 'triangle', 'saturate', 'saturate_symmetric', 'step', 'sign', 'softmax', 'winner'] | None, default=None
        The hidden layers' transfer function.
    shortcuts : Literal['none', 'output', 'all'], default='none'
        Connections that skip layers: from the input to the output, or all.
    init : Literal['nguyen_widrow', 'glorot', 'uniform', 'zero'], default='glorot'
        How the first weights are drawn.
    max_epochs : int | None, default=None
        The most epochs in a run.
    validation : float | None, default=None
        The share of the training rows kept back to stop and to choose on; 0 for none.
    patience : int | None, default=None
        Stop after this many epochs without a better validation loss.
    weight_decay : float | None, default=None
        The penalty on the weights' squares, for scaled data; bayes starts from it.
    learning_rate : float | None, default=None
        The largest step of adam.
    batch_size : int | None, default=None
        The most rows in a step of adam.
    precision : Literal['mixed', 'float64'], default='mixed'
        Whether float32 may shape the steps of lm, bayes and adam.
    device : Literal['cpu', 'cuda'], default='cpu'
        Where to train; this release has only the cpu.
    max_bytes : int | None, default=None
        The most flash that the model's C export may take.
    log : str | Sequence[str], default=()
        Positive, skewed columns to model by their logarithms.
    split : Literal['random', 'time'] | None, default=None
        How rows are held out; by default by time if there are dates, else at random.
    holdout : float | None, default=None
        Score on this one share of the rows instead of cross-validating; 0 for none.
    effort : Literal['quick', 'normal', 'thorough'], default='normal'
        How much work to spend on the search and the committee.
    random_state : Seed, default=0
        The seed of every random choice; None draws one from NumPy.
    n_jobs : int | None, default=None
        How many threads to use; None for all cores. It never changes the result.
    checkpoint : str | PathLike[str] | None, default=None
        A file in which to keep the state of training.
    checkpoint_seconds : float, default=10.0
        How often to write the checkpoint.
    resume : bool, default=False
        Go on from the checkpoint, to the same model as an unbroken run.
    warm_start : bool, default=False
        Whether fit goes on from the fitted model's weights.
    callback : Callback | None, default=None
        Sees each Epoch, and returns True to stop.
    verbose : bool, default=False
        Whether to show a progress bar.

    Attributes
    ----------
    report_ : Report
        What was fitted, how it scored on held-out rows, and what was done to the data.
    n_features_in_ : int
        The number of columns of X.
    feature_names_in_ : ndarray of str
        Their names, if they had any.
    """

    __module__ = 'widrow'
    _kind = 'net'

    def __init__(
        self,
        *,
        hidden: int | Sequence[int] | None = None,
        trainer: Literal['lm', 'bayes', 'lbfgs', 'scg', 'rprop', 'adam'] | None = None,
        committee: int | None = None,
        transfer: Literal['linear', 'tanh', 'logistic', 'relu', 'softplus', 'silu', 'elliott', 'gaussian', 'triangle', 'saturate', 'saturate_symmetric', 'step', 'sign', 'softmax', 'winner'] | None = None,
        shortcuts: Literal['none', 'output', 'all'] = 'none',
        init: Literal['nguyen_widrow', 'glorot', 'uniform', 'zero'] = 'glorot',
        max_epochs: int | None = None,
        validation: float | None = None,
        patience: int | None = None,
        weight_decay: float | None = None,
        learning_rate: float | None = None,
        batch_size: int | None = None,
        precision: Literal['mixed', 'float64'] = 'mixed',
        device: Literal['cpu', 'cuda'] = 'cpu',
        max_bytes: int | None = None,
        log: str | Sequence[str] = (),
        split: Literal['random', 'time'] | None = None,
        holdout: float | None = None,
        effort: Literal['quick', 'normal', 'thorough'] = 'normal',
        random_state: Seed = 0,
        n_jobs: int | None = None,
        checkpoint: str | PathLike[str] | None = None,
        checkpoint_seconds: float = 10.0,
        resume: bool = False,
        warm_start: bool = False,
        callback: Callback | None = None,
        verbose: bool = False,
    ) -> None:
        self.hidden = hidden
        self.trainer = trainer
        self.committee = committee
        self.transfer = transfer
        self.shortcuts = shortcuts
        self.init = init
        self.max_epochs = max_epochs
        self.validation = validation
        self.patience = patience
        self.weight_decay = weight_decay
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.precision = precision
        self.device = device
        self.max_bytes = max_bytes
        self.log = log
        self.split = split
        self.holdout = holdout
        self.effort = effort
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.checkpoint = checkpoint
        self.checkpoint_seconds = checkpoint_seconds
        self.resume = resume
        self.warm_start = warm_start
        self.callback = callback
        self.verbose = verbose


class ReadOptions(TypedDict, total=False):
    """The options of read_table.

    Parameters
    ----------
    missing : str | float | Sequence[str | float], default=()
        Cells that mean a missing value, beside NA, ? and the like.
    valid : str | Sequence[str], default=()
        COLUMN=LOW:HIGH: cells outside the range are missing, and those inside are trusted.
    delimiter : str | None, default=None
        comma, semicolon, tab, space, bar, none, or one character.
    decimal : Literal['point', 'comma'] | None, default=None
        The decimal mark.
    header : bool | None, default=None
        Whether the first row names the columns.
    skip : int, default=0
        Lines to ignore at the top of the file.
    date_order : Literal['dmy', 'mdy', 'ymd'] | None, default=None
        The order of day, month and year in dates such as 03/04/20.
    encoding : str | None, default=None
        The text's encoding, such as WINDOWS-1252.
    text : str | Sequence[str], default=()
        Columns to read as labels, even where they look like numbers.
    number : str | Sequence[str], default=()
        Columns to read as numbers, with any other text taken as missing.
    match_case : bool, default=False
        Keep labels apart that differ only in case.
    sheet : str | None, default=None
        The sheet of a workbook: its name, or its position from 1.
    variables : str | Sequence[str], default=()
        The variables to take from a .mat file, with the targets last.
    samples : Literal['rows', 'columns'] | None, default=None
        Where an array in a .mat or .npy file keeps its samples.
    """

    missing: str | float | Sequence[str | float]
    valid: str | Sequence[str]
    delimiter: str | None
    decimal: Literal['point', 'comma'] | None
    header: bool | None
    skip: int
    date_order: Literal['dmy', 'mdy', 'ymd'] | None
    encoding: str | None
    text: str | Sequence[str]
    number: str | Sequence[str]
    match_case: bool
    sheet: str | None
    variables: str | Sequence[str]
    samples: Literal['rows', 'columns'] | None


class TrainOptions(TypedDict, total=False):
    """The options of Network.train and least_squares.

    Parameters
    ----------
    trainer : Literal['lm', 'bayes', 'lbfgs', 'scg', 'rprop', 'adam'], default='lm'
        The training algorithm.
    max_epochs : int, default=1000
        Stop after this many epochs.
    max_seconds : float, default=inf
        Stop after this much time.
    goal : float, default=-inf
        Stop once the loss is this or less.
    min_gradient : float, default=0.0
        Stop once the norm of the loss's gradient is this or less.
    tolerance : float, default=1e-09
        Stop once ten epochs change the loss by less than this fraction.
    patience : int, default=20
        Stop after this many epochs without a better validation loss.
    weight_decay : float, default=0.0
        Add this times half the weights' sum of squares to the summed error; bayes starts from it.
    precision : Literal['mixed', 'float64'], default='mixed'
        Whether float32 may shape the steps of lm, bayes and adam.
    damping_rule : Literal['gain_ratio', 'marquardt'], default='gain_ratio'
        How lm and bayes adapt their damping.
    damping : float | None, default=None
        The first damping of lm and bayes, added to the diagonal of J'J.
    damping_increase : float, default=10.0
        The marquardt rule's factor after a failed step.
    damping_decrease : float, default=0.1
        The marquardt rule's factor after a good step.
    max_damping : float, default=inf
        Stop lm and bayes once the damping passes this.
    scg_sigma : float, default=5e-05
        The distance over which scg measures the curvature.
    scg_lambda : float, default=5e-07
        The first damping of scg.
    learning_rate : float, default=0.01
        The largest step of adam.
    batch_size : int, default=64
        The most rows in a step of adam.
    anneal : bool, default=True
        Whether adam's rate falls to zero over max_epochs.
    seed : int, default=0
        The seed of adam's shuffling.
    """

    trainer: Literal['lm', 'bayes', 'lbfgs', 'scg', 'rprop', 'adam']
    max_epochs: int
    max_seconds: float
    goal: float
    min_gradient: float
    tolerance: float
    patience: int
    weight_decay: float
    precision: Literal['mixed', 'float64']
    damping_rule: Literal['gain_ratio', 'marquardt']
    damping: float | None
    damping_increase: float
    damping_decrease: float
    max_damping: float
    scg_sigma: float
    scg_lambda: float
    learning_rate: float
    batch_size: int
    anneal: bool
    seed: int
