"""Trainers, formulas and autoencoders, from Python."""

import pickle
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

import widrow

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("trainer", ["cg", "bfgs", "oss", "quickprop", "cmaes", "swarm"])
def test_least_squares_takes_the_trainer(trainer):
    t = np.linspace(0, 3, 20)
    result = widrow.least_squares(
        lambda p: p[0] * np.exp(-p[1] * t) - 2 * np.exp(-0.7 * t),
        [1, 1],
        trainer=trainer,
        goal=1e-12,
    )
    assert result.report.trainer == trainer
    np.testing.assert_allclose(result.parameters, [2, 0.7], atol=1e-4)


@pytest.mark.parametrize("nesterov", [False, True])
def test_gradient_descent_follows_numpy(nesterov):
    random = np.random.default_rng(0)
    x, y = random.normal(size=(30, 3)), random.normal(size=30)
    network = widrow.mlp([3, 1])
    design, w, v = np.column_stack([x, np.ones(30)]), network.weights.copy(), np.zeros(4)
    for _ in range(9):
        push = 0.05 * 2 * design.T @ (design @ w - y) / 30
        v = 0.8 * v - push
        w += 0.8 * v - push if nesterov else v
    network.train(
        x, y, trainer="gd", learning_rate=0.05, momentum=0.8, nesterov=nesterov, max_epochs=9
    )
    np.testing.assert_allclose(network.weights, w, atol=1e-12)


@pytest.mark.parametrize("labels", [(0, 1), (0.0, 1.0), (False, True), ("ok", "a=b, c")])
def test_class_weights_move_the_odds(labels):
    x = np.random.default_rng(0).normal(size=(400, 1))
    y = np.array([labels[int(row % 10 == 0)] for row in range(400)])
    for class_weight, share in (("balanced", 0.5), ({labels[1]: 27}, 0.75)):
        model = widrow.NetClassifier(hidden=[], class_weight=class_weight, effort="quick").fit(x, y)
        rare = list(model.classes_).index(labels[1])
        assert model.predict_proba(x)[:, rare].mean() == pytest.approx(share, abs=0.03)


def test_hidden_size_rules():
    assert widrow.hidden_size_rules(9, 1) == ((1, 9), 7, 17, [3])


def test_a_formulas_text_is_its_model(tmp_path):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.uniform(0.5, 3, (150, 2)), columns=["m", "v"])
    y = frame.m * frame.v**2 / 2 + np.log(frame.m) + random.normal(0, 0.05, 150)
    model = widrow.FormulaRegressor(effort="quick").fit(frame, y)
    typed = frame.eval(model.formula_.replace("^", "**"), engine="python")
    np.testing.assert_allclose(model.predict(frame), typed, atol=1e-10)
    assert model.score(frame, y) > 0.999
    model.save(tmp_path / "m.widrow")
    assert widrow.load(tmp_path / "m.widrow").formula_ == model.formula_


def test_a_formula_classifies():
    x = np.random.default_rng(0).uniform(-1, 1, (300, 2))
    y = np.where((x**2).sum(axis=1) < 0.5, "in", "out")
    model = widrow.FormulaClassifier(effort="quick").fit(x, y)
    assert model.score(x, y) > 0.95
    assert sorted(model.formula_) == ["in", "out"]


def test_the_formula_command_prints_it_with_a_held_out_score(tmp_path):
    x = np.linspace(-1, 1, 41)
    pd.DataFrame({"x": x, "y": x**4 + x**3 + x**2 + x}).to_csv(tmp_path / "q.csv", index=False)
    command = [sys.executable, "-m", "widrow", "formula", str(tmp_path / "q.csv")]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "y = x^4 + x^3 + x^2 + x\n" in printed
    assert "held-out rows" in printed


def test_a_linear_autoencoder_matches_scikit_learns_pca():
    random = np.random.default_rng(0)
    x = random.normal(size=(200, 6)) @ random.normal(size=(6, 6)) + 50
    model = widrow.Autoencoder(code=3, hidden=[], scaling="none").fit(x)
    pca = PCA(3).fit(x)
    codes = pickle.loads(pickle.dumps(model)).transform(x)
    expected = pca.inverse_transform(pca.transform(x))
    np.testing.assert_allclose(model.inverse_transform(codes), expected, atol=1e-3)
    np.testing.assert_allclose(model.anomaly_score(x), ((x - expected) ** 2).mean(1), atol=1e-3)
    assert list(model.get_feature_names_out()) == ["code_1", "code_2", "code_3"]
    with pytest.raises(ValueError, match="3"):
        model.inverse_transform(codes[:, :2])


def test_an_autoencoder_reconstructs_in_the_columns_units_and_reports():
    t = np.linspace(0, 1, 300)
    frame = pd.DataFrame({"a": 1000 * t, "b": t**2 / 100, "c": np.sin(3 * t)})
    model = widrow.Autoencoder(code=1, effort="quick")
    assert "Anomaly scores" in model.fit_report(frame)._repr_html_()
    errors = model.inverse_transform(model.transform(frame)) - frame
    assert (errors.std() < 0.05 * frame.std()).all()


def test_the_example_runs(capsys):
    runpy.run_path(str(EXAMPLES / "trainers.py"), run_name="__main__")
    printed = capsys.readouterr().out
    assert printed.count("16 of 16") == 8
    assert "y = x^4 + x^3 + x^2 + x" in printed
    assert "Most anomalous row: 7" in printed
