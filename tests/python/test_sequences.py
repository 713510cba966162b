import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import widrow
from widrow import Recording, State

NETWORKS = {
    "time_delay": lambda: widrow.time_delay_network([2, 3, 2], [0, 2]),
    "distributed": lambda: widrow.distributed_delay_network([2, 3, 2], [[0, 1], range(1, 3)]),
    "narx": lambda: widrow.narx_network([2, 3, 2], [0, 1], [1, 3], shortcut=True),
    "layer_recurrent": lambda: widrow.layer_recurrent_network([2, 3, 2], [1, 2]),
    "elman": lambda: widrow.elman_network([2, 3, 2], transfer="logistic"),
    "jordan": lambda: widrow.jordan_network([2, 3, 2], 0.5),
    "fully_recurrent": lambda: widrow.fully_recurrent_network([2, 3, 2]),
    "continuous_time": lambda: widrow.continuous_time_network([2, 3, 2]),
    "lstm": lambda: widrow.lstm_network([2, 3, 4, 2]),
    "gru": lambda: widrow.gru_network([2, 3, 2]),
}


@pytest.fixture
def x():
    return np.random.default_rng(0).uniform(-1, 1, (40, 2))


@pytest.mark.parametrize("name", NETWORKS)
def test_every_network_steps_pickles_and_learns(name, x):
    network = NETWORKS[name]()
    whole = network.simulate(x)
    simulator, state = widrow.Simulator(pickle.loads(pickle.dumps(network))), State()
    assert_array_equal(simulator.run(x[:30], state), whole[:30])
    assert_array_equal([simulator.step(row, state) for row in x[30:]], whole[30:])
    assert_array_equal(simulator.run_all([Recording(x[:7]), Recording(x)])[1], whole)

    data = [Recording(x, whole), Recording(x[:9], whole[:9])]
    network.weights = network.weights * 0.9
    report = network.train_sequences(data, max_epochs=40)
    assert report.loss < 1e-3 * report.history["loss"][0]


def test_cells_built_by_hand_follow_their_equation(x):
    network = widrow.Network()
    layer = network.add_cells(2, "leaky", 0.25, output=True)
    network.connect(network.add_input(2), layer).weights = np.eye(2)
    expected = [np.array([1.0, -1.0])]
    for row in x:
        expected.append(0.75 * expected[-1] + 0.25 * np.tanh(row))
    assert_allclose(network.simulate(x, State(layers=[expected[0]])), expected[1:], atol=1e-14)
    assert network.connect(layer, network.add_cells(3, "lstm")).weights.shape == (12, 2)


def test_a_network_with_no_inputs_takes_a_number_of_steps():
    network = widrow.nar_network([1], [1, 2], loop="open")
    fibonacci = [1, 2, 3, 5, 8, 13]
    network.train_sequences(Recording(fibonacci, fibonacci, warmup=2))
    closed = network.close_loop()
    assert_allclose(closed.simulate(2, State(layers=[[8, 13]])).ravel(), [21, 34], rtol=1e-6)
    assert_array_equal(closed.open_loop().weights, network.weights)


def test_the_gradient_is_that_of_the_jacobian(x):
    network = NETWORKS["gru"]()
    errors = network.simulate(x) - x
    expected = 2 * np.einsum("to,top->p", errors, widrow.Simulator(network).jacobian(x)) / x.size
    for derivatives in ("bptt", "rtrl", "hybrid"):
        objective = widrow.SequenceObjective(network, Recording(x, x), derivatives=derivatives)
        with ThreadPoolExecutor(4) as pool:
            for loss, gradient in pool.map(objective.value_and_gradient, [network.weights] * 8):
                assert loss == pytest.approx(np.mean(errors**2))
                assert_allclose(gradient, expected, atol=1e-12)
    assert objective.value(network.weights) == pytest.approx(loss)


def test_labels_are_learnt_with_validation():
    random = np.random.default_rng(0)
    data = [Recording(random.normal(n % 2 - 0.5, 0.3, 10 + n), np.eye(2)[n % 2]) for n in range(30)]
    network = widrow.lstm_network([1, 4, 2], output_transfer="softmax")
    report = network.train_sequences(
        data[:20], validation=data[20:], trainer="adam", max_epochs=60, clip=1, pooling="mean"
    )
    assert report.history["validation_loss"][-1] < report.history["validation_loss"][0]
    outputs = widrow.Simulator(network).run_all(data[20:])
    assert [y.mean(axis=0).argmax() for y in outputs] == [0, 1] * 5


def test_learning_on_line_leaves_the_network_alone():
    u = np.random.default_rng(0).uniform(-1, 1, 2000)
    network = widrow.time_delay_network([1, 1], [0, 1])
    before = copy.deepcopy(network)
    learner = widrow.OnlineLearner(network, 0.2)
    learner.learn(u[1:], u[:-1])
    assert_allclose(learner.network.weights, [0, 1, 0], atol=1e-9)
    assert_array_equal(learner.state.inputs[0], [[u[-1]]])
    learner.restart(State(inputs=[0.25]))
    assert_allclose(learner.step(1, np.nan), [0.25], atol=1e-9)
    assert_array_equal(network.weights, before.weights)


def test_class_weights_and_robust_losses_reach_the_trainer():
    x, network = np.zeros((4, 1)), widrow.mlp([1, 1], output_transfer="logistic")
    for class_weight, expected in (("balanced", 0.5), ([1, 9], 0.75)):
        network.train(x, [0, 0, 0, 1], loss="cross_entropy", class_weight=class_weight)
        assert network.predict(x)[0, 0] == pytest.approx(expected, abs=1e-5)
    network = widrow.mlp([1, 1])
    network.train(x, [0, 0, 0, 100], loss="huber", loss_width=0.3)
    assert network.predict(x)[0, 0] == pytest.approx(0.1, abs=1e-4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda n, x: n.simulate(x[:, :1]), "2 inputs but the data has 1"),
        (lambda n, x: n.simulate(x * np.inf), "must be finite"),
        (lambda n, x: n.simulate(x, [0]), "must be a widrow.State"),
        (lambda n, x: n.simulate(x, State(layers=[[1, 2]])), "has 2 columns but needs 3"),
        (lambda n, x: n.predict(x), "on sequences"),
        (lambda n, x: n.train(x, x), "on sequences"),
        (lambda n, x: n.train_sequences([(x, x)]), "must be a widrow.Recording"),
        (lambda n, x: n.train_sequences(Recording(x)), "40 steps but 0 rows"),
        (lambda n, x: n.train_sequences([]), "nothing to learn"),
        (lambda n, x: n.train_sequences(Recording(x, x), derivatives="btt"), "bptt"),
        (lambda n, x: n.train_sequences(Recording(x, x), clipp=1), "clipp"),
        (lambda n, x: n.close_loop(), "delays of 1 or more"),
        (lambda n, x: widrow.time_delay_network([1, 1], 3), "must be a list"),
    ],
)
def test_mistakes_are_named(call, message, x):
    with pytest.raises((ValueError, TypeError), match=message):
        call(NETWORKS["elman"](), x)


def test_the_example_gains_from_closing_the_loop():
    example = Path(__file__).resolve().parents[2] / "examples/recurrent_networks.py"
    lines = subprocess.check_output([sys.executable, example], text=True).splitlines()
    opened, closed, level = (float(line.split()[-1]) for line in lines)
    assert closed < 0.3 * opened
    assert level == pytest.approx(np.sin(1), abs=0.1)
