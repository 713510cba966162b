import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import scipy.io
from sklearn.model_selection import cross_val_score
from small import classifier, regressor

import widrow


def command(*arguments):
    words = [sys.executable, "-m", "widrow", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def predicted_by_command(model, data):
    printed = command("predict", model, data).stdout
    return pd.read_csv(io.StringIO(printed))


def test_read_table_gives_numbers_text_and_dates(tmp_path):
    path = tmp_path / "données.csv"
    path.write_text("day;kind;mass\n2020-03-01;öl;1,5\n;;-200\n2020-03-04;gas;2,25\n", "utf-8")
    table = widrow.read_table(path, missing=-200)
    assert table.shape == (3, 3)
    assert table["kind"].tolist() == ["öl", None, "gas"]
    np.testing.assert_array_equal(table["mass"], [1.5, np.nan, 2.25])
    days = np.array(["2020-03-01", "NaT", "2020-03-04"], dtype="datetime64[D]")
    np.testing.assert_array_equal(table["day"], days)
    assert table.drop("day")[1:].columns == table[["kind", "mass"]].columns
    assert np.asarray(table.drop("day"))[0].tolist() == ["öl", 1.5]
    with pytest.raises(KeyError, match="no column 'Mass'"):
        table["Mass"]


@pytest.mark.parametrize("dtype", ["<f8", ">f4", "<f2", ">i8", "u1", "?"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_read_table_agrees_with_numpy(tmp_path, dtype, order):
    array = np.random.default_rng(0).uniform(0, 99, (7, 3)).astype(dtype, order=order)
    np.save(tmp_path / "a.npy", array)
    np.testing.assert_array_equal(widrow.read_table(tmp_path / "a.npy"), array.astype(float))


@pytest.mark.parametrize("packed", [False, True])
def test_read_table_agrees_with_scipy_and_names_the_targets(tmp_path, packed):
    x, t = np.split(np.random.default_rng(0).normal(size=(5, 9)), [3])
    scipy.io.savemat(tmp_path / "a.mat", {"t": t, "x": x}, do_compression=packed)
    table = widrow.read_table(tmp_path / "a.mat")
    np.testing.assert_array_equal(table[table.targets], t.T)
    np.testing.assert_array_equal(table.drop(*table.targets), x.T)


def test_an_ambiguous_file_names_the_python_option(tmp_path):
    path = tmp_path / "dates.csv"
    path.write_text("day,n\n03/04/2020,1\n07/02/2021,2\n01/09/2019,3\n")
    with pytest.raises(ValueError, match="`date_order` dmy"):
        widrow.read_table(path)
    assert widrow.read_table(path, date_order="dmy")["day"][0] == np.datetime64("2020-04-03")


def test_a_table_can_be_cross_validated(root):
    table = widrow.read_table(root / "examples/heat-exchanger.csv")
    scores = cross_val_score(regressor(), table.drop("run", "duty_kW"), table["duty_kW"], cv=2)
    assert scores.min() > 0.9


def test_a_loaded_model_is_the_saved_one(frame, tmp_path):
    x, y = frame
    model = regressor(random_state=3, log="size").fit(x, y)
    model.save(tmp_path / "model.widrow")
    loaded = widrow.load(tmp_path / "model.widrow")
    np.testing.assert_array_equal(loaded.predict_interval(x), model.predict_interval(x))
    assert str(loaded.report_) == str(model.report_)
    np.testing.assert_array_equal(loaded.fit(x, y).predict(x), model.predict(x))


def test_the_command_predicts_as_python_does(numbers, tmp_path):
    x, y = numbers
    np.savetxt(tmp_path / "x.csv", x, delimiter=",")
    model = classifier().fit(x, np.where(y > 0, 10, 9))
    model.save(tmp_path / "model.widrow")
    added = predicted_by_command(tmp_path / "model.widrow", tmp_path / "x.csv")
    np.testing.assert_array_equal(added["y_predicted"], model.predict(x))
    np.testing.assert_allclose(added["y_probability_10"], model.predict_proba(x)[:, 1], rtol=1e-12)


def test_python_predicts_as_the_command_does(root, tmp_path):
    data, path = root / "examples/heat-exchanger.csv", tmp_path / "model.widrow"
    assert command("fit", data, "--effort", "quick", "-o", path).returncode == 0
    expected = predicted_by_command(path, data)["duty_kW_predicted"]
    frame = pd.read_csv(data)
    for table in widrow.read_table(data), frame, frame.drop(columns="run"):
        np.testing.assert_allclose(widrow.load(path).predict(table), expected, rtol=1e-12)


def test_the_command_gives_its_exit_status():
    failed = command("fit", "absent.csv")
    assert failed.returncode == 2
    assert "absent.csv" in failed.stderr
