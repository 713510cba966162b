import copy
import pickle

import numpy as np
import pytest
import scipy.optimize
from hypothesis import given
from hypothesis import strategies as st

import widrow


@given(st.lists(st.integers(1, 9), min_size=2, max_size=4), st.integers(0, 99))
def test_a_perceptron_is_its_formula(sizes, seed):
    network, random = widrow.mlp(sizes, output_transfer="tanh"), np.random.default_rng(seed)
    network.weights = random.normal(size=network.weights.size)
    x = values = random.normal(size=(5, sizes[0]))
    for link in network.connections:
        values = np.tanh(values @ link.weights.T + link.to.bias)
    np.testing.assert_allclose(network.predict(x), values, atol=1e-13)
    step = 1e-6 * np.eye(sizes[0])[0]
    slopes = (network.predict(x + step) - network.predict(x - step)) / 2e-6
    np.testing.assert_allclose(network.input_derivatives(x)[:, :, 0], slopes, atol=1e-7)


def test_a_graph_learns_all_but_its_frozen_weights(numbers):
    x, y = numbers
    network = widrow.Network()
    first, rest = network.add_input(1), network.add_input(2)
    hidden, output = network.add_layer(8, "tanh"), network.add_layer(1, output=True)
    for source, to in (first, hidden), (rest, hidden), (hidden, output):
        network.connect(source, to)
    frozen = network.connect(first, output)
    frozen.weights[0, 0], frozen.learn = 0.5, False
    untrained = copy.deepcopy(network.initialize())
    report = network.train(x, y, trainer="bayes", max_epochs=60)
    assert frozen.weights.tolist() == [[0.5]]
    assert report.noise == pytest.approx(0.05, rel=0.2)
    assert len(report.history["loss"]) == report.epochs + 1
    restored = pickle.loads(pickle.dumps(network))
    assert np.mean((restored.predict(x).ravel() - y) ** 2) == pytest.approx(report.loss)
    assert np.mean((untrained.predict(x).ravel() - y) ** 2) > 10 * report.loss


def test_validation_rows_stop_training(numbers):
    x, noise = numbers[0], np.random.default_rng(0).normal(size=300)
    report = widrow.mlp([3, 20, 1]).train(x, noise, validation_rows=x[:, 0] > 0.5, patience=3)
    assert report.stop_reason == "validation"
    assert report.best_epoch == report.history["validation_loss"].argmin()


def test_a_faulty_network_is_refused(numbers):
    x, y = numbers
    network = widrow.mlp([3, 4, 1])
    for call, message in [
        (lambda: network.predict(x[:, :2]), "has 3 inputs but the data has 2"),
        (lambda: network.predict([[0, np.inf, 0]]), r"X\[0, 1\] is inf"),
        (lambda: network.train(x, y[1:]), "299"),
        (lambda: network.train(x, y, max_epoch=3), "max_epochs"),
        (lambda: widrow.mlp([3, 0, 1]), "size 0"),
        (lambda: widrow.mlp([3, 1], transfer="tahn"), "tanh"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
    network.connections[0].weights = np.zeros((3, 4))
    with pytest.raises(ValueError, match="must be 4 x 3, not 3 x 4"):
        network.predict(x)
    network.connect(widrow.Input(2), network.layers[0])
    with pytest.raises(ValueError, match="not in this network"):
        network.predict(x)


@pytest.mark.parametrize("with_jacobian", [False, True])
def test_least_squares_agrees_with_scipy(with_jacobian):
    t = np.linspace(0, 4, 50)
    y = 200 * np.exp(-1.3 * t) + np.random.default_rng(0).normal(size=50)

    def jacobian(p):
        return np.column_stack([np.exp(-p[1] * t), -p[0] * t * np.exp(-p[1] * t)])

    result = widrow.least_squares(
        lambda p: p[0] * np.exp(-p[1] * t) - y, [1, 1], jacobian if with_jacobian else None
    )
    expected, covariance = scipy.optimize.curve_fit(lambda t, a, k: a * np.exp(-k * t), t, y)
    np.testing.assert_allclose(result.parameters, expected, rtol=1e-6)
    np.testing.assert_allclose(result.covariance, covariance, rtol=1e-4)


def test_least_squares_passes_on_the_functions_faults():
    with pytest.raises(ZeroDivisionError):
        widrow.least_squares(lambda p: 1 / 0, [1])
    with pytest.raises(ValueError, match="Jacobian"):
        widrow.least_squares(lambda p: p, [1, 2], lambda p: np.eye(3))
    with pytest.raises(ValueError, match="residuals must hold numbers"):
        widrow.least_squares(lambda p: "none", [1])
