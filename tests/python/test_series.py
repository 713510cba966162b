import pickle
import re
import runpy

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import widrow


def plant(rows, seed=0):
    u = np.repeat(np.random.default_rng(seed).uniform(-1, 1, rows), 4)[:rows]
    y = np.zeros(rows)
    for t in range(1, rows):
        y[t] = 0.8 * y[t - 1] + 0.5 * np.tanh(2 * u[t - 1])
    return u, y


def labelled(count, seed):
    random = np.random.default_rng(seed)
    labels = np.arange(count) % 3
    return [random.normal(k, 0.5, (random.integers(8, 15), 2)) for k in labels], labels


@pytest.fixture(scope="module")
def model():
    return widrow.Narx(effort="quick").fit(*plant(400))


@pytest.mark.parametrize("kind", [widrow.Narx, widrow.Rnn, widrow.Lstm, widrow.Gru])
def test_each_kind_learns_saves_and_clones(kind, tmp_path):
    fitted = clone(kind(effort="quick", max_epochs=20)).fit(*plant(400))
    u, y = plant(200, 1)
    assert fitted.score(u, y) > 0.97
    fitted.save(tmp_path / "m.widrow")
    for other in (widrow.load(tmp_path / "m.widrow"), pickle.loads(pickle.dumps(fitted))):
        assert type(other) is kind
        assert other.get_params() == fitted.get_params()
        assert np.array_equal(other.predict(u), fitted.predict(u))


def test_simulate_forecast_and_stepper_agree(model):
    u, y = plant(100, 1)
    run = model.simulate(u, y, warmup=30)
    assert np.array_equal(model.simulate(u, y[:30]), run)
    assert np.array_equal(model.forecast(u, y[:30]), run[30:])
    ahead, lower, upper = model.forecast(u[:30], y[:30], future=u[30:], steps=5, interval=0.9)
    assert np.array_equal(ahead, run[30:35])
    assert (lower < ahead).all()
    assert (ahead < upper).all()

    stepper = model.stepper()
    stepper.run(u[:29], y[:29])
    stepper.step(u[29])
    stepper.observe(y[29])
    saved = stepper.state
    assert [stepper.step(x) for x in u[30:]] == list(run[30:])
    stepper.state = saved
    assert np.array_equal(stepper.run(u[30:]), run[30:])
    stepper.reset()
    assert np.array_equal(stepper.run(u, y), model.predict(u, y))


def test_a_list_keeps_its_recordings_apart(model):
    (u1, y1), (u2, y2) = plant(150, 1), plant(120, 2)
    first, second = model.simulate([u1, u2], [y1[:10], y2[:20]])
    assert np.array_equal(first, model.simulate(u1, y1[:10]))
    assert np.array_equal(second, model.simulate(u2, y2[:20]))
    assert [len(own) for own in model.forecast([u1, u2], [y1[:10], y2[:20]])] == [140, 100]
    both = widrow.Narx(effort="quick").fit([u1, u2], [y1, y2], sample_weight=[1, 2])
    assert both.report_.recordings == 2
    assert both.score(*plant(200, 3)) > 0.99


@pytest.mark.parametrize("names", [np.array([4, 7, 9]), np.array(["ant", "bee", "cat"])])
def test_one_label_for_each_recording(names):
    X, labels = labelled(45, 0)
    fitted = widrow.Gru(effort="quick", max_epochs=20).fit(X, names[labels])
    X, labels = labelled(30, 1)
    assert np.array_equal(fitted.classes_, names)
    assert np.mean(fitted.predict(X) == names[labels]) == fitted.score(X, names[labels]) > 0.9
    assert fitted.predict_proba(X).sum(axis=1) == pytest.approx(np.ones(30))
    assert fitted.predict(X[0]).shape == (1,)


def test_a_dated_series_is_forecast_from_itself():
    days = pd.date_range("2024-01-01", periods=214)
    week = np.array([5.0, 6, 7, 6, 5, 1, 0])[days.day_of_week]
    sales = pd.Series(week + np.random.default_rng(0).normal(0, 0.1, 214), days, name="sales")
    for history in (sales[:200], sales[:200].rename_axis("day").reset_index()):
        fitted = widrow.Narx(effort="quick").fit(history)
        assert fitted.forecast(history, steps=14) == pytest.approx(week[200:], abs=0.3)
    assert "Response against time" in fitted.report(history).html


def test_frames_are_read_by_name():
    u, y = plant(300)
    frame = pd.DataFrame({"step": range(300), "u": u, "mode": ["a", "b", "b"] * 100})
    fitted = widrow.Narx(effort="quick").fit(frame, pd.Series(y, name="level"))
    assert list(fitted.feature_names_in_) == ["u", "mode"]
    run = fitted.predict(frame)
    assert np.array_equal(fitted.predict(frame[["mode", "u"]]), run)
    assert fitted.stepper().step({"mode": "a", "u": u[0]}) == run[0]
    assert fitted.stepper().step([u[0], "a"]) == run[0]


def test_mistakes_are_named(model):
    u, y = plant(100)
    with pytest.raises(widrow.NotFittedError):
        widrow.Narx().predict(u)
    with pytest.raises(ValueError, match="differ in length"):
        widrow.Narx().fit(u, y[:50])
    with pytest.raises(ValueError, match="needs 'column1' for each step"):
        model.forecast(u, y, steps=3)
    with pytest.raises(ValueError, match="X has 2 columns"):
        model.predict(np.column_stack([u, u]))


def test_an_unstable_model_says_that_it_diverged():
    growth = 1.05 ** np.arange(100)
    fitted = widrow.Narx(hidden=(), feedback_delays=1).fit(growth)
    with pytest.raises(widrow.Diverged, match="diverged at step"):
        fitted.forecast(growth, steps=100_000)


def test_the_example(root, capsys):
    runpy.run_path(str(root / "examples/time_series.py"))
    rmse, settled, _, miss = map(float, re.findall(r"\d+\.?\d*", capsys.readouterr().out))
    assert rmse < 0.3
    assert settled == pytest.approx(32.5, abs=1)
    assert miss < 0.3
