"""A code for no reading, such as -999, means the same in training, prediction and a data file."""

import csv
import subprocess
import sys

import numpy as np
import pytest
from small import regressor

import widrow


@pytest.fixture
def coded(numbers, tmp_path):
    x, y = numbers[0].copy(), numbers[1]
    x[::30, 1] = -999
    path = tmp_path / "data.csv"
    np.savetxt(path, np.column_stack([x, y]), "%.17g", ",", header="a,b,c,y", comments="")
    return x, y, path


def test_what_training_took_as_missing_is_missing_in_prediction(coded):
    x, y, _ = coded
    model = regressor().fit(x, y)
    assert any("-999" in note and "`trusted`" in note for note in model.report_.notes)
    many = np.tile(x, (9, 1))
    with pytest.warns(UserWarning, match="'column2' holds -999") as caught:
        predicted = model.predict(many)
    assert caught[0].filename == __file__
    assert many[0, 1] == -999
    np.testing.assert_array_equal(predicted, model.predict(np.where(many == -999, np.nan, many)))


def test_python_predicts_a_coded_file_as_the_command_does(coded, numbers, tmp_path):
    table = widrow.read_table(coded[2])
    model = regressor().fit(dict(zip("abc", numbers[0].T, strict=True)), numbers[1])
    model.save(tmp_path / "model.widrow")
    printed = subprocess.check_output(
        [sys.executable, "-m", "widrow", "predict", tmp_path / "model.widrow", coded[2]], text=True
    )
    expected = [float(row["y_predicted"]) for row in csv.DictReader(printed.splitlines())]
    with pytest.warns(UserWarning, match="'b' holds -999"):
        np.testing.assert_array_equal(model.predict(table), expected)


@pytest.mark.filterwarnings("error")
def test_a_trusted_column_keeps_its_values(coded):
    x, y, path = coded
    table = widrow.read_table(path, valid="b=-1000:1000").drop("y")
    assert regressor().fit(table, y).encoding_["inputs"][1]["low"] == -999

    linear = regressor(hidden=()).fit(table[x[:, 1] > -999], x[x[:, 1] > -999, 1])
    np.testing.assert_allclose(linear.predict(table), x[:, 1], rtol=1e-3, atol=1e-3)


def test_text_in_a_column_of_numbers_has_a_cure_that_python_can_follow(numbers):
    with pytest.raises(ValueError, match=r"holds '1'.*to_numeric"):
        regressor().fit(*numbers).predict([["1", "2", "3"]])
