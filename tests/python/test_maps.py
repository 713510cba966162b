import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

import widrow
from widrow import rules

EXAMPLES = Path(__file__).parents[2] / "examples"
KINDS = np.arange(300) % 3
ROWS = 6 * np.eye(3, 4)[KINDS] + np.random.default_rng(0).normal(size=(300, 4)) + 100


def test_a_maps_weights_are_in_the_inputs_units():
    som = widrow.Som(shape=(5, 7), max_epochs=10, scaling="common").fit(ROWS)
    assert som.weights_.shape == (5, 7, 4)
    assert som.report_.epochs == 10
    nearest = cdist(ROWS, som.weights_.reshape(35, 4)).argmin(axis=1)
    assert (som.winners(ROWS) == nearest).all()
    assert (som.labels_ == som.unit_clusters_.ravel()[nearest]).all()
    assert (som.transform(ROWS) == som.positions_.reshape(35, 2)[nearest]).all()
    assert (som.hits(ROWS).ravel() == np.bincount(nearest, minlength=35)).all()
    assert adjusted_rand_score(KINDS, som.labels_) > 0.95
    assert som.u_matrix_.shape == (5, 7)


def test_a_maps_errors_equal_a_plain_count():
    som = widrow.Som(shape=(7, 11), scaling="none", final_radius=0.3).fit(ROWS)
    distances = cdist(ROWS, som.weights_.reshape(77, 4))
    first, second = som.positions_.reshape(77, 2)[distances.argsort(axis=1)[:, :2].T]
    torn = np.linalg.norm(first - second, axis=1) > 1.01
    assert som.topographic_error(ROWS) == pytest.approx(torn.mean()) != 0
    assert som.report_.quantization_error == pytest.approx(distances.min(axis=1).mean())


def test_a_frames_text_labels_the_report_and_the_model_survives_a_file(tmp_path):
    frame = pd.DataFrame(ROWS, columns=list("abcd")).assign(
        tree=np.array(["oak", "<b>", "ash"])[KINDS]
    )
    som = widrow.Som(shape=(4, 6))
    for page in som.fit_report(frame), som.report(frame):
        assert "The map by tree" in page.html
        assert "<b>" not in page.html.split("The map by tree")[1][:200]
    assert som.report_.agreement["tree"] == pytest.approx(adjusted_rand_score(KINDS, som.labels_))
    assert "The map by label" in widrow.Som().fit_report(ROWS, KINDS).html
    som.save(tmp_path / "m.widrow")
    loaded = widrow.load(tmp_path / "m.widrow")
    assert repr(loaded) == "Som(shape=(4, 6))"
    assert (loaded.predict(frame[list("dcba")]) == som.labels_).all()


def test_an_exported_map_sees_gaps_as_the_library_does(tmp_path):
    runtime = pytest.importorskip("onnxruntime")
    gappy = np.where(np.arange(1200).reshape(300, 4) % 7 == 0, np.nan, ROWS)
    som = widrow.Som().fit(gappy)
    som.export(tmp_path / "m.onnx")
    session = runtime.InferenceSession(tmp_path / "m.onnx")
    exported = session.run(None, {session.get_inputs()[0].name: gappy})[0]
    assert exported == pytest.approx(np.column_stack(list(som.outputs(gappy).values())), abs=1e-6)
    assert som.fill_missing(gappy) == pytest.approx(exported[:, -4:])
    assert som.predict(np.full((1, 4), np.nan)) == [-1]


def test_lvq_shows_its_prototypes():
    names = np.array(["c", "a", "b"])[KINDS]
    lvq = widrow.Lvq(prototypes=2, effort="quick").fit(ROWS, names)
    assert (lvq.predict(lvq.prototypes_) == lvq.prototype_classes_).all()
    assert lvq.relevances_.argmin() == 3


def test_a_rule_works_on_a_matrix_alone():
    change = rules.Rule("oja", rate=0.1).change([1, 0], inputs=[3, 4], outputs=1)
    assert change == pytest.approx([0.2, 0.4])
    with pytest.raises(ValueError, match="rate"):
        rules.Rule("oja", rat=0.1)


def test_weights_are_in_view_and_may_be_set_between_steps():
    unit = rules.single_layer(2)
    adapter = rules.Adapter(unit, rules={unit.connections[0]: rules.Rule("lms", rate=0.1)})
    unit.connections[0].weights[:] = [1, 0]
    assert adapter.step([1, 2], 4) == [1]
    assert unit.weights == pytest.approx([1.3, 0.6, 0])
    seen = []
    report = adapter.adapt(np.eye(2), [0, 0], callback=lambda _: seen.append(unit.weights))
    assert np.array(seen) == pytest.approx(np.array([[1.17, 0.6, 0], [1.17, 0.54, 0]]))
    assert report.outputs.ravel() == pytest.approx([1.3, 0.6])


def test_lms_and_oja_match_numpy():
    x = ROWS - ROWS.mean(axis=0)
    x[:, 3] *= 6
    line = rules.single_layer(4)
    settings = {"max_epochs": 5000, "batch_size": None, "tolerance": 1e-13}
    assert rules.Adapter(line, "lms").adapt(x, KINDS, **settings).converged
    assert line.weights == pytest.approx(np.linalg.lstsq(np.c_[x, np.ones(300)], KINDS)[0])
    unit = rules.single_layer(4, bias=False)
    unit.weights = np.full(4, 0.1)
    rules.Adapter(unit, "oja").adapt(x, **settings)
    assert abs(unit.weights @ np.linalg.svd(x)[2][0]) == pytest.approx(1)


def test_gates_and_inhibition():
    assert rules.logic_gate("nand").weights.tolist() == [-2, -2, 3]
    assert rules.mcculloch_pitts(1, 1, threshold=1).predict([[1, 0], [1, 1]]).ravel().tolist() == [
        1,
        0,
    ]
    assert rules.lateral_inhibition([0.2, 0.9, 0.8])[-1].nonzero()[0] == [1]
    assert rules.competitive_layer(3, (2, 4)).layers[0].positions.shape == (8, 2)


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("maps", ["clusters: 3", "filled in: 6", "accuracy: 1.0"]),
        ("rules", ["AND: every row was right", "XOR: did not converge", "[ 1.    0.5  -0.25]"]),
    ],
)
def test_the_examples(name, parts, capsys):
    runpy.run_path(str(EXAMPLES / f"{name}.py"))
    printed = capsys.readouterr().out
    assert [part for part in parts if part not in printed] == [], printed
