"""The GIL, signals, forks and progress."""

import io
import os
import signal
import sys
import threading
import types

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from small import regressor
from threadpoolctl import threadpool_info

import widrow

ENDLESS = {"trainer": "adam", "max_epochs": 10**9}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and fork")


@pytest.fixture
def interrupt_soon():
    """The timer's thread can send Ctrl-C only if training has let go of the GIL."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    yield
    timer.cancel()
    signal.signal(signal.SIGINT, before)


@posix_only
def test_ctrl_c_stops_a_fit_and_keeps_its_model(numbers, interrupt_soon):
    model = regressor(**ENDLESS, validation=0)
    with pytest.raises(KeyboardInterrupt):
        model.fit(*numbers)
    assert model.report_.interrupted
    assert np.isfinite(model.predict(numbers[0])).all()


@posix_only
def test_ctrl_c_stops_a_network_and_keeps_its_weights(numbers, interrupt_soon):
    network = widrow.mlp([3, 6, 1])
    start = network.weights
    with pytest.raises(KeyboardInterrupt):
        network.train(*numbers, **ENDLESS, tolerance=0)
    assert not np.array_equal(network.weights, start)


def test_a_callback_runs_on_the_callers_thread_and_can_stop(numbers):
    seen = []

    def callback(epoch):
        seen.append((epoch.number, epoch.loss, threading.current_thread()))
        return epoch.number == 3

    report = regressor(validation=0, callback=callback).fit(*numbers).report_
    assert (report.epochs, report.stop_reason) == (3, "callback")
    here = threading.current_thread()
    assert seen == [(number, loss, here) for number, loss in enumerate(report.history["loss"])]


def test_a_callbacks_exception_ends_every_run(numbers):
    with pytest.raises(ZeroDivisionError):
        regressor(**ENDLESS, committee=4, callback=lambda epoch: 1 / 0).fit(*numbers)
    assert "widrow" not in [thread.name for thread in threading.enumerate()]


def test_progress_shows_only_when_asked_for(numbers, capfd, monkeypatch):
    regressor().fit(*numbers)
    assert tuple(capfd.readouterr()) == ("", "")
    regressor(verbose=True).fit(*numbers)
    log = capfd.readouterr().err
    assert "100%" in log
    assert "\r" not in log

    terminal = type("Terminal", (io.StringIO,), {"isatty": lambda _: True})()
    monkeypatch.setattr(sys, "stderr", terminal)
    regressor(verbose=True).fit(*numbers)
    monkeypatch.setitem(sys.modules, "ipykernel", types.ModuleType("ipykernel"))
    regressor(verbose=True).fit(*numbers)
    for shown in terminal.getvalue(), capfd.readouterr().out:
        assert shown.count("\n") == 1
        assert "100%" in shown.split("\r")[-1]


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_joblib_gives_the_serial_scores(numbers, backend):
    from joblib import parallel_config

    expected = cross_val_score(regressor(committee=2), *numbers, cv=4)
    with parallel_config(backend):
        scores = cross_val_score(regressor(committee=2), *numbers, cv=4, n_jobs=2)
    np.testing.assert_array_equal(scores, expected)


@posix_only
@pytest.mark.parametrize("parent_is_training", [False, True])
def test_a_forked_child_is_parallel(run_python, parent_is_training):
    printed = run_python(f"""
        import multiprocessing, threading
        import numpy as np, widrow

        x = np.random.default_rng(0).normal(size=(2000, 3))
        done = threading.Event()

        def fit(_=None):
            runs = []
            model = widrow.NetRegressor(hidden=20, trainer="lm", committee=2, max_epochs=60,
                holdout=0, validation=0, n_jobs=2, callback=lambda epoch: runs.append(epoch.run))
            model.fit(x, np.sin(x[:, 0] * x[:, 1]))
            turns = sum(a != b for a, b in zip(runs, runs[1:]))  # 1 if the members ran in turn
            return turns > 1, model.predict(x).tobytes()

        def train_on():
            while not done.is_set():
                fit()

        expected = fit()[1]
        busy = threading.Thread(target=train_on if {parent_is_training} else None)
        busy.start()
        with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
            results = pool.map(fit, range(3), chunksize=1)
        done.set()
        print(any(parallel for parallel, _ in results), all(y == expected for _, y in results))
    """)
    assert printed == "True True\n"


def test_blas_threads_are_left_alone(numbers):
    before = threadpool_info()
    during = []
    model = regressor(max_epochs=1, n_jobs=1, callback=lambda _: during.append(threadpool_info()))
    model.fit(*numbers)
    assert during[0] == threadpool_info() == before
