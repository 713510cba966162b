import pickle
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import cluster, metrics, mixture, neighbors

import widrow

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
FORMS = {"full": "full", "tied": "tied", "diagonal": "diag", "spherical": "spherical"}


@pytest.fixture
def rows():
    random = np.random.default_rng(0)
    shifts = 2.0 * random.normal(size=(3, 9))
    return random.normal(size=(600, 9)) @ random.normal(size=(9, 9)) + np.tile(shifts, (200, 1))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_neighbors_are_scikit_learns(rows, metric):
    ours = widrow.Neighbors(metric=metric).fit(rows[:500])
    theirs = neighbors.NearestNeighbors(metric=metric).fit(rows[:500])
    for queries in rows[500:], None:
        (distances, indices), expected = ours.kneighbors(queries, 7), theirs.kneighbors(queries, 7)
        np.testing.assert_array_equal(indices, expected[1])
        np.testing.assert_allclose(distances, expected[0], atol=1e-12)


def test_neighbors_keep_their_own_rows_and_match_columns_by_name(rows):
    frame = pd.DataFrame(rows.copy(), columns=list("abcdefghi"))
    index = widrow.Neighbors(1).fit(frame)
    frame.iloc[:] = 0
    again = pickle.loads(pickle.dumps(index))
    reversed_columns = pd.DataFrame(rows[:, ::-1], columns=list("ihgfedcba"))
    assert again.kneighbors(reversed_columns)[1].ravel().tolist() == list(range(600))
    with pytest.raises(ValueError, match=r"lacks the columns \['a'\]"):
        index.kneighbors(reversed_columns.drop(columns="a"))
    with pytest.raises(ValueError, match="k = 601"):
        index.kneighbors(rows, 601)
    with pytest.raises(ValueError, match="whole number"):
        index.kneighbors(rows, 2.5)


@pytest.mark.parametrize("weighting", ["uniform", "distance"])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_knn_is_scikit_learns_at_equal_settings(rows, metric, weighting):
    x, y, new = rows[:400], np.sin(rows[:400, 0]), rows[400:]
    labels = np.where(y > 0, "up", "down")
    ours = {"k": 6, "metric": metric, "weighting": weighting, "scaling": "none", "holdout": 0}
    theirs = {"n_neighbors": 6, "metric": metric, "weights": weighting}
    np.testing.assert_allclose(
        widrow.KnnRegressor(**ours).fit(x, y).predict(new),
        neighbors.KNeighborsRegressor(**theirs).fit(x, y).predict(new),
        atol=1e-10,
    )
    np.testing.assert_allclose(
        widrow.KnnClassifier(**ours).fit(x, labels).predict_proba(new),
        neighbors.KNeighborsClassifier(**theirs).fit(x, labels).predict_proba(new),
        atol=1e-10,
    )


def test_an_export_breaks_ties_as_the_model_does(tmp_path):
    random = np.random.default_rng(1)
    x = np.column_stack([random.permutation(np.arange(900.0) % 3) for _ in range(12)])
    y = x.sum(axis=1) + random.normal(size=900)
    model = widrow.KnnRegressor(weighting="uniform", scaling="standard", effort="quick").fit(x, y)
    model.export(tmp_path / "model.py")
    exported = runpy.run_path(str(tmp_path / "model.py"))["predict"]
    new = random.integers(3, size=(300, 12)).astype(float)
    np.testing.assert_allclose(np.ravel(exported(new)), model.predict(new), atol=1e-10)


def test_kmeans_is_scikit_learns_from_the_same_start(rows):
    weights = 1.0 + np.arange(600) % 3
    ours = widrow.KMeans(clusters=7, scaling="none", max_epochs=1, warm_start=True).fit(rows)
    theirs = cluster.KMeans(7, init=ours.cluster_centers_, tol=0).fit(rows, sample_weight=weights)
    ours.set_params(max_epochs=300, tolerance=0).fit(rows, sample_weight=weights)
    np.testing.assert_allclose(ours.cluster_centers_, theirs.cluster_centers_, atol=1e-10)
    np.testing.assert_array_equal(ours.labels_, theirs.labels_)
    assert ours.score(rows) == pytest.approx(theirs.score(rows))


def test_the_silhouette_is_scikit_learns(rows):
    model = widrow.KMeans(scaling="none", effort="quick").fit(rows)
    expected = metrics.silhouette_score(rows, model.labels_)
    assert np.nanmax(model.model_["silhouettes"]) == pytest.approx(expected)


@pytest.mark.filterwarnings("ignore:Best performing initialization did not converge")
@pytest.mark.parametrize("form", FORMS)
def test_mixture_is_scikit_learns_from_the_same_start(rows, form):
    ours = widrow.Mixture(components=3, covariance=form, regularization=1e-6, scaling="none")
    ours.set_params(max_epochs=1, tolerance=0, warm_start=True).fit(rows)
    precisions = np.linalg.inv(ours.covariances_)
    diagonals = np.diagonal(precisions, axis1=1, axis2=2)
    shaped = {"full": precisions, "tied": precisions[0], "diagonal": diagonals}
    theirs = mixture.GaussianMixture(
        3,
        covariance_type=FORMS[form],
        weights_init=ours.weights_,
        means_init=ours.means_,
        precisions_init=shaped.get(form, diagonals[:, 0]),
        max_iter=10,
        tol=0,
    ).fit(rows)
    ours.set_params(max_epochs=10).fit(rows)
    np.testing.assert_allclose(ours.means_, theirs.means_, atol=1e-9)
    np.testing.assert_allclose(ours.predict_proba(rows), theirs.predict_proba(rows), atol=1e-9)
    np.testing.assert_allclose(ours.score_samples(rows), theirs.score_samples(rows), atol=1e-9)
    assert ours.bic(rows) == pytest.approx(theirs.bic(rows))


def test_a_mixture_speaks_in_the_inputs_units(rows):
    x = rows[:, :2] * [1000, 0.01] + [5e4, 3]
    model = widrow.Mixture(components=1, covariance="full").fit(x)
    np.testing.assert_allclose(model.covariances_[0], np.cov(x.T, bias=True))
    drawn, components = model.sample(20000)
    np.testing.assert_allclose(drawn.std(axis=0), x.std(axis=0), rtol=0.03)
    np.testing.assert_allclose(drawn.mean(axis=0), x.mean(axis=0), rtol=0.01)
    assert not components.any()
    assert "The density of each input" in model.report(x)._repr_html_()


def run_example(*words):
    return subprocess.check_output([sys.executable, EXAMPLES / words[0], *words[1:]], text=True)


def test_the_example_pairs_up_documents():
    lines = run_example("similar_documents.py").splitlines()
    assert [int(line.split()[4]) for line in lines] == [1, 0, 3, 2, 5, 4]


@pytest.mark.skipif(
    not Path("/usr/share/datasets/fashion-mnist").exists(), reason="needs dataset-fashion-mnist"
)
def test_the_example_finds_like_images():
    assert int(run_example("image_search.py", "7000").split()[-1].rstrip("%")) > 75
