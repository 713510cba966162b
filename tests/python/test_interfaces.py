"""A model saved from C++, the command line, Python or Octave predicts the same in all four."""

import csv
import subprocess

import numpy as np
import pytest

import widrow

OCTAVE = ("octave-cli", "--norc", "--no-history", "--quiet")


def output_of(*words):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def predicted(printed):
    return [float(row["y_predicted"]) for row in csv.DictReader(printed.splitlines())]


@pytest.fixture(scope="module")
def octave(root, tmp_path_factory):
    """Runs code with the package loaded."""
    package, home = root / "build/widrow-octave.tar.gz", tmp_path_factory.mktemp("octave")
    if not package.exists() or not (root / "build/tests/cpp_interface").exists():
        pytest.skip("needs the Octave package and the C++ program that `make test` builds")
    output_of(*OCTAVE, root / "tests/octave/install_package.m", package, home)
    start = f"pkg('local_list', '{home}/packages'); pkg load widrow; rng(1);"
    return lambda code: output_of(*OCTAVE, "--eval", start + code)


@pytest.mark.parametrize("writer", ["c++", "command", "python", "octave"])
def test_a_saved_model_predicts_the_same_everywhere(writer, root, octave, numbers, tmp_path):
    x, y = numbers[0] * [1, 1000, 0.01] + [0, 5000, 0], 40 * numbers[1] + 100
    data, model = tmp_path / "data.csv", tmp_path / "model.widrow"
    np.savetxt(data, np.column_stack([x, y]), "%.17g", ",", header="a,b,c,y", comments="")
    cpp, command = root / "build/tests/cpp_interface", root / "build/widrow"
    read = f"d = dlmread('{data}', ',', 1, 0).'; x = d(1:3, :);"
    answers = {}

    if writer == "c++":
        output_of(cpp, "fit", model, data)
    elif writer == "command":
        output_of(command, "fit", data, "--effort", "quick", "-o", model)
    elif writer == "python":
        fitted = widrow.Regressor(effort="quick").fit(dict(zip("abc", x.T, strict=True)), y)
        fitted.save(model)
        answers["before saving"] = fitted.predict(x)
    else:
        answers["before saving"] = octave(
            f"{read} net = train(fitnet(8), x, d(4, :)); printf('%.17g ', net(x));"
            f"widrow_save(net, '{model}', 'inputs', {{'a', 'b', 'c'}});"
        ).split()[-len(x) :]

    answers["c++"] = predicted(output_of(cpp, "predict", model, data))
    answers["command"] = predicted(output_of(command, "predict", model, data))
    answers["octave"] = octave(
        f"{read} printf('%.17g ', widrow_predict(widrow_load('{model}'), x));"
    ).split()
    expected = widrow.load(model).predict(x)
    assert np.std(expected - y) < 0.2 * np.std(y)
    for reader, answer in answers.items():
        np.testing.assert_allclose(np.array(answer, float), expected, rtol=1e-12, err_msg=reader)
