"""The HTML report, from Python and as a notebook gets it."""

from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from small import classifier, regressor

import widrow


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"a": rng.uniform(-1, 1, 200), '"<b>&': rng.uniform(-1, 1, 200)})
    return X, pd.Series(np.sin(3 * X["a"]) + rng.normal(0, 0.1, 200), name="yield")


def test_fit_report_fits_as_fit_does_and_lists_the_held_out_rows(table, tmp_path):
    X, y = table
    model = regressor()
    page = model.fit_report(X, y)
    np.testing.assert_array_equal(model.predict(X), regressor().fit(X, y).predict(X))
    page.save(tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text(encoding="utf-8") == page.html
    assert "Training curve" in page.html

    page.save_rows(tmp_path / "rows.csv")
    held_out = pd.read_csv(tmp_path / "rows.csv").query("split == 'held out'")
    errors = held_out["yield_predicted"].to_numpy() - y.to_numpy()[held_out["row"] - 1]
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(model.report_.targets[0]["rmse"])


def test_the_printed_call_repeats_a_fit_whose_seed_was_drawn(table):
    X, y = table
    model = regressor(random_state=None)
    call = model.fit_report(X, y).html.split("<pre>")[1].split("</pre>")[0]
    again = eval(call, {"widrow": widrow, "X": X, "y": y})
    np.testing.assert_array_equal(again.predict(X), model.predict(X))


def test_a_loaded_classifier_is_scored_on_labels_that_it_never_saw(table, tmp_path):
    X, y = table
    labels = np.where(y > 0, 7, 3)
    classifier().fit(X, labels).save(tmp_path / "model.widrow")
    model = widrow.load(tmp_path / "model.widrow")
    labels[:20] = 5
    page = model.report(X, labels).html
    assert f"right {model.score(X, labels):.1%} of the time" in page
    assert "Nothing shows whether the model learnt from these rows" in page


def test_a_notebook_gets_one_frame_that_holds_the_page(table):
    page = regressor().fit(*table).report(*table)
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)["srcdoc"]))
    parser.feed(page._repr_html_())
    assert tags == [("iframe", page.html)]


def test_report_needs_a_fitted_model(table):
    with pytest.raises(widrow.NotFittedError):
        regressor().report(*table)
