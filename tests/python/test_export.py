import runpy

import numpy as np
import pytest

import widrow


def test_an_export_predicts_as_the_estimator_does(frame, tmp_path):
    x, y = frame
    model = widrow.Regressor(effort="quick", max_bytes=8000, random_state=0).fit(x, y)
    assert model.export(tmp_path / "m.c", name="load")["flash_bytes"] <= 8000
    assert "void load_predict(" in (tmp_path / "m.h").read_text()

    assert model.export(tmp_path / "m.py", interval=0.5)["interval"] == 0.5
    module = runpy.run_path(str(tmp_path / "m.py"))
    codes = {label: code for code, label in enumerate(module["CATEGORIES"]["metal"])}
    coded = x.assign(metal=x["metal"].map(codes)).astype(float)[["age", "metal", "size"]]
    np.testing.assert_allclose(module["predict"](coded)[:, 0], model.predict(x), atol=1e-10)

    with pytest.raises(ValueError, match="float32 is for"):
        model.export(tmp_path / "m.py", float32=True)


def test_a_fann_network_loads(tmp_path):
    (tmp_path / "m.net").write_text(
        "FANN_FLO_2.1\nnum_layers=2\nnetwork_type=0\nlayer_sizes=2 2\n"
        "neurons (num_inputs, activation_function, activation_steepness)="
        "(0, 0, 0) (0, 0, 0) (2, 5, 0.5) (0, 5, 0.5)\n"
        "connections (connected_to_neuron, weight)=(0, 3) (1, -1)\n"
    )
    assert widrow.load(tmp_path / "m.net").predict([[2.0]]) == pytest.approx(np.tanh(2.5))
