import pickle
import runpy

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

import widrow


def test_a_memory_mends_images_and_survives_saving(tmp_path):
    images = np.random.default_rng(0).integers(0, 2, (5, 8, 8))
    memory = widrow.Hopfield().fit(images)
    memory.save(tmp_path / "m.widrow")
    torn = images.astype(float)
    torn[:, :3] = np.nan
    for copy in (memory, widrow.load(tmp_path / "m.widrow"), pickle.loads(pickle.dumps(memory))):
        assert np.array_equal(copy.predict(torn), images)
    assert np.array_equal(memory.predict(torn[0]), images[0])
    recall = memory.recall(torn[1])
    assert recall.converged
    assert recall.energies[-1] == pytest.approx(memory.energy(images[1])[0])
    assert recall.figure.svg().count("<svg") == 1
    with pytest.raises(widrow.NotFittedError):
        widrow.Hopfield().predict(images)


def test_a_boltzmann_machine_completes_exclusive_or(tmp_path):
    table = np.array([[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]])
    widrow.Boltzmann().fit(table).save(tmp_path / "m.widrow")
    machine = widrow.load(tmp_path / "m.widrow")
    assert np.array_equal(machine.complete(np.where([1, 1, 0], table, np.nan)), table)
    odd = machine.sample(500).sum(axis=1) % 2
    assert odd.mean() == pytest.approx(1 - np.exp(machine.score_samples(table)).sum(), abs=0.04)


def test_an_rbms_likelihoods_sum_to_one():
    states = np.array(np.unravel_index(np.arange(64), [2] * 6)).T
    model = widrow.Rbm(hidden=4).fit(states[[0, 7, 56, 63] * 5])
    chances = np.exp(model.score_samples(states))
    assert chances.sum() == pytest.approx(1)
    assert chances[[0, 7, 56, 63]].sum() > 0.6
    hidden = 1 / (1 + np.exp(-states @ model.weights_ - model.hidden_biases_))
    assert np.allclose(model.transform(states), hidden)
    assert np.array_equal(model.inverse_transform(hidden[[7]]).round(), states[[7]])
    assert set(np.unique(model.sample(5, steps=20))) <= {0, 1}


def test_a_tour_takes_points_a_table_or_distances():
    corners = np.array([[0, 0], [3, 4], [3, 0], [0, 4]])
    frame = pd.DataFrame({"town": list("abcd"), "x": corners[:, 0], "y": corners[:, 1]})
    for cities in (corners, frame, cdist(corners, corners)):
        tour = widrow.solve.tour(cities)
        assert (tour.value, tour.solution.tolist()) == (14, [0, 2, 1, 3])
    assert "Tour" in widrow.solve.tour(frame).figure().title


def test_a_cut_takes_edges_or_a_matrix():
    ring = np.roll(np.eye(6), 1, axis=0) + np.roll(np.eye(6), -1, axis=0)
    for graph in (ring, sparse.csr_array(ring), np.argwhere(np.triu(ring))):
        assert widrow.solve.cut(graph).solution.tolist() == [0, 1, 0, 1, 0, 1]
        assert widrow.solve.partition(graph).value == 2


def test_the_example_runs(root, capsys):
    runpy.run_path(str(root / "examples/energy.py"))
    assert capsys.readouterr().out.startswith("100% right")
