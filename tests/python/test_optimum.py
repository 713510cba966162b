import pickle

import numpy as np
import pandas as pd
import pytest
from small import classifier, regressor

import widrow


@pytest.fixture(scope="module")
def hill():
    """A height whose top is 5, at a = 0.3 and b = -0.2 in zinc, and a cost of a + b."""
    random = np.random.default_rng(0)
    a, b = random.uniform(-1, 1, (2, 400))
    metal = random.choice(["tin", "zinc"], 400)
    height = 4 + (metal == "zinc") - (a - 0.3) ** 2 - (b + 0.2) ** 2
    x = pd.DataFrame({"a": a, "b": b, "metal": metal})
    return regressor(hidden=8, max_epochs=150).fit(x, {"height": height, "cost": a + b})


def test_it_finds_the_top_and_predicts_as_the_model_does(hill):
    best = hill.optimize(maximize="height")
    assert best.inputs == pytest.approx({"a": 0.3, "b": -0.2, "metal": "zinc"}, abs=0.02)
    row = pd.DataFrame([best.inputs])
    lower, upper = hill.predict_interval(row, best.interval)
    assert best.predictions["height_predicted"] == hill.predict(row)[0, 0]
    assert best.predictions["height_lower"] == lower[0, 0]
    assert best.predictions["cost_upper"] == upper[0, 1]


@pytest.mark.parametrize(
    ("constraints", "expected"),
    [
        ({"fix": {"a": np.float32(0.5), "metal": "tin"}}, (0.5, -0.2, "tin")),
        ({"bound": {"b": (0, None), "a": [None, np.inf]}}, (0.3, 0, "zinc")),
        ({"limit": {"cost": (None, -0.3)}}, (0.1, -0.4, "zinc")),
    ],
)
def test_constraints_move_the_top_as_calculus_says(hill, constraints, expected):
    best = hill.optimize(maximize="height", **constraints)
    assert tuple(best.inputs.values()) == pytest.approx(expected, abs=0.02)


def test_it_hits_a_value_and_says_when_it_cannot(hill):
    assert hill.optimize(hit={"cost": 0.5}).predictions["cost_predicted"] == pytest.approx(0.5)
    assert "cannot reach 9" in hill.optimize(hit={"height": 9}).notes[0]


def test_a_loaded_or_unpickled_model_gives_the_same(hill, tmp_path):
    hill.save(tmp_path / "hill.widrow")
    for copy in widrow.load(tmp_path / "hill.widrow"), pickle.loads(pickle.dumps(hill)):
        assert copy.optimize(minimize="cost") == hill.optimize(minimize="cost")


def test_a_classifier_of_an_array(numbers):
    model = classifier().fit(numbers[0], np.where(numbers[0][:, 0] > 0, "good", "bad"))
    best = model.optimize(maximize="y_probability_good")
    assert best.inputs["column1"] > 0
    assert (best.predictions["y_predicted"], best.interval) == ("good", None)


def test_dates_and_numbered_categories_are_given_as_in_the_data():
    days = pd.date_range("2020-01-01", periods=90)
    x = pd.DataFrame({"day": days, "line": pd.Categorical([1, 2] * 45)})
    model = regressor(split="random").fit(x, np.arange(90.0) + np.tile([5, 0], 45))
    best = model.optimize(maximize="y", bound={"day": (None, days[40])}, fix={"line": 2.0})
    assert best.inputs == {"day": days[40], "line": "2"}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, ValueError, "one of `maximize`, `minimize` and `hit`"),
        ({"maximize": "hight"}, ValueError, "hight.*height"),
        ({"hit": {"cost": 0, "height": 4}}, ValueError, "hit"),
        ({"hit": 3}, TypeError, "hit is 3 but must be a dict"),
        ({"minimize": "cost", "fix": {"a": np.nan}}, ValueError, "'a' is nan"),
        ({"minimize": "cost", "fix": {"a": 7}}, ValueError, "training range.*`extrapolate`"),
        ({"minimize": "cost", "fix": {"metal": "lead"}}, ValueError, "lead"),
        ({"minimize": "cost", "bound": {"a": 1}}, TypeError, r"\(low, high\)"),
        ({"minimize": "cost", "bound": {"a": (1, 0)}}, ValueError, "low end is above"),
        ({"minimize": "cost", "limit": {"height": (9, None)}}, ValueError, "meet `limit`"),
    ],
)
def test_bad_requests_are_named(hill, options, error, message):
    with pytest.raises(error, match=message):
        hill.optimize(**options)


def test_it_needs_a_fitted_model():
    with pytest.raises(widrow.NotFittedError):
        regressor().optimize(maximize="y")
