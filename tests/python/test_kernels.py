"""Gaussian processes, support vector machines and RBF networks, against scikit-learn."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, Matern, WhiteKernel
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel
from sklearn.svm import SVC, SVR

import widrow

SCALES = [0.8, 1.5, 4.0]


@pytest.fixture(scope="module")
def rows():
    """Standardised already, so that both sides see the same numbers; and new inputs."""
    random = np.random.default_rng(1)
    x = random.uniform(-1, 1, (120, 3))
    y = np.sin(3 * x[:, 0]) + x[:, 1] ** 2 + 0.5 * x[:, 2] ** 3 + 0.1 * random.normal(size=120)
    return *((v - v.mean(axis=0)) / v.std(axis=0) for v in (x, y)), random.normal(size=(30, 3))


@pytest.mark.parametrize(
    ("name", "shape"),
    [("gaussian", RBF(SCALES)), *((f"matern{n}2", Matern(SCALES, nu=n / 2)) for n in (1, 3, 5))],
)
def test_process_matches_at_equal_settings(rows, name, shape):
    x, y, new = rows
    ours = widrow.GpRegressor(kernel=name, length_scale=SCALES, noise=0.02, holdout=0).fit(x, y)
    variance = ours.report_.machines[0]["variance"]
    kernel = ConstantKernel(variance) * shape + WhiteKernel(0.02 * variance)
    theirs = GaussianProcessRegressor(kernel, alpha=0, optimizer=None).fit(x, y)
    expected = theirs.predict(new, return_std=True)
    np.testing.assert_allclose(ours.predict(new, return_std=True), expected, atol=1e-9)


def test_process_reaches_the_same_marginal_likelihood(rows):
    x, y, _ = rows
    ours = widrow.GpRegressor(kernel="gaussian", exact=True, holdout=0).fit(x, y)
    found = ours.report_.machines[0]
    theirs = GaussianProcessRegressor(ConstantKernel() * RBF([1] * 3) + WhiteKernel(0.1)).fit(x, y)
    theta = np.log([found["variance"], *found["length_scale"], found["noise"] * found["variance"]])
    assert theirs.log_marginal_likelihood(theta) > theirs.log_marginal_likelihood_value_ - 0.1


def test_process_classifier_is_least_squares_on_indicators(rows):
    x, y, new = rows
    labels = np.digitize(y, [-0.5, 0.5])
    ours = widrow.GpClassifier(kernel="laplacian", length_scale=4, noise=0.1, holdout=0)
    targets = np.eye(3)[labels]
    covariance = laplacian_kernel(x, gamma=0.25) + 0.1 * np.eye(len(x))
    weights = np.linalg.solve(covariance, targets - targets.mean(axis=0))
    scores = laplacian_kernel(new, x, gamma=0.25) @ weights + targets.mean(axis=0)
    logs = np.log(ours.fit(x, labels).predict_proba(new))
    sharpness = np.diff(logs) / np.diff(scores)
    np.testing.assert_allclose(sharpness, sharpness[0, 0], rtol=1e-6)


def test_machines_match_libsvm(rows):
    x, y, new = rows
    given = {"length_scale": 1, "cost": 3, "tolerance": 1e-7, "holdout": 0}
    ours = widrow.SvmRegressor(**given, epsilon=0.1).fit(x, y)
    expected = SVR(C=3, gamma=0.5, tol=1e-7).fit(x, y).predict(new)
    np.testing.assert_allclose(ours.predict(new), expected, atol=1e-4)
    chooser = widrow.SvmClassifier(**given).fit(x, y > 0)
    odds = np.diff(np.log(chooser.predict_proba(new)))[:, 0]
    margins = SVC(C=3, gamma=0.5, tol=1e-7).fit(x, y > 0).decision_function(new)
    np.testing.assert_allclose(
        odds / 2 / chooser.report_.machines[0]["sharpness"], margins, atol=1e-4
    )


def test_rbf_readouts_match_ridge_and_logistic_regression(rows):
    x, y, new = rows
    units, new_units = rbf_kernel(x, gamma=0.5), rbf_kernel(new, x, gamma=0.5)
    given = {"design": "all", "length_scale": 1, "penalty": 0.5, "holdout": 0}
    expected = Ridge(0.5).fit(units, y).predict(new_units)
    np.testing.assert_allclose(
        widrow.RbfRegressor(**given).fit(x, y).predict(new), expected, atol=1e-8
    )
    for labels in y > 0, np.digitize(y, [-0.5, 0.5]):
        theirs = LogisticRegression(C=2, tol=1e-9, max_iter=5000).fit(units, labels)
        found = widrow.RbfClassifier(**given).fit(x, labels).predict_proba(new)
        np.testing.assert_allclose(found, theirs.predict_proba(new_units), atol=1e-3)


def test_normalized_design_is_a_weighted_average(rows):
    x, y, new = rows
    given = {"design": "normalized", "length_scale": 0.5, "holdout": 0}
    shares = rbf_kernel(new, x, gamma=2)
    shares /= shares.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(widrow.RbfRegressor(**given).fit(x, y).predict(new), shares @ y)
    found = widrow.RbfClassifier(**given).fit(x, y > 0).predict_proba(new)
    np.testing.assert_allclose(found[:, 1], shares @ (y > 0))


def test_example_runs(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "kernels.py"))
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "at 2: -0.8 +- 0.1"
    assert float(lines[1].split()[-1]) > 0.5
    assert lines[3].startswith("gp, laplacian")
