"""Times nearest-neighbour search, k-means and mixtures beside faiss and scikit-learn.

Arguments name the cases; without any, all run. Each time is the best of a few, on all cores, and
a search includes building its index. faiss works in float32, which it is given; widrow's results
are exact in float64, and are checked here against a plain search.
"""

import gzip
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import faiss
import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

import widrow

K = 10


def best_time(work: Callable[[], Any]) -> tuple[float, Any]:
    times: list[float] = []
    while len(times) < 2 or (len(times) < 7 and sum(times) < 0.8):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    time.sleep(0.2)  # lets a pool of spinning threads fall asleep
    return min(times), result


def show(title: str, ours: float, peer: str, theirs: float, note: str) -> None:
    cells = [title, f"{ours:.3g}", peer, f"{theirs:.3g}", f"{theirs / ours:.1f}", note]
    print(f"| {' | '.join(cells)} |", flush=True)


def flat_search(rows: np.ndarray, queries: np.ndarray, metric: str) -> Any:
    index = faiss.IndexFlat(
        rows.shape[1], faiss.METRIC_L1 if metric == "manhattan" else faiss.METRIC_L2
    )
    index.add(rows)
    return index.search(queries, K)[1]


def search(title: str, rows: np.ndarray, queries: np.ndarray, metric: str = "euclidean") -> None:
    model = widrow.Neighbors(K, metric=metric)  # type: ignore[arg-type]
    ours, found = best_time(lambda: model.fit(rows).kneighbors(queries)[1])
    if rows.shape[1] <= 3:
        peer = "SciPy's KDTree"
        theirs, other = best_time(lambda: KDTree(rows).query(queries, K, workers=-1)[1])
    else:
        peer = "faiss, flat"
        theirs, other = best_time(partial(flat_search, rows, queries, metric))
    plain = cdist(queries[:20], rows, "cityblock" if metric == "manhattan" else "sqeuclidean")
    if not np.array_equal(found[:20], np.argsort(plain, kind="stable")[:, :K]):
        raise RuntimeError(f"{title}: the neighbours are not those of a plain search")
    show(title, ours, peer, theirs, f"{np.any(found != other, axis=1).sum()} queries differ")


def normal_search(rows: int, columns: int, queries: int, metric: str = "euclidean") -> None:
    x = np.random.default_rng(0).standard_normal((rows + queries, columns), np.float32)
    search(f"{queries:,} in {rows:,} × {columns}, {metric}", x[:rows], x[rows:], metric)


def fashion() -> None:
    def read(part: str) -> np.ndarray:
        with gzip.open(f"/usr/share/datasets/fashion-mnist/{part}-images-idx3-ubyte.gz") as file:
            pixels = np.frombuffer(file.read(), np.uint8, offset=16)
        return pixels.reshape(-1, 784).astype(np.float32)

    search("Fashion-MNIST, test in train", read("train"), read("t10k"))


def overlapping_blobs(rows: int, columns: int, count: int) -> np.ndarray:
    """Their centres are about four deviations apart."""
    random = np.random.default_rng(0)
    centres = random.normal(0, 4 / np.sqrt(2 * columns), (count, columns))
    return centres[random.integers(count, size=rows)] + random.normal(size=(rows, columns))


def kmeans(rows: int, columns: int, count: int, most: int = 300) -> None:
    """Three seeds, since the number of epochs, of at most `most`, depends on the start."""
    x = overlapping_blobs(rows, columns, count)

    def fit_all(make: Callable[..., Any]) -> tuple[float, list[Any]]:
        return best_time(lambda: [make(random_state=seed).fit(x) for seed in range(3)])

    own = partial(widrow.KMeans, clusters=count, restarts=1, max_epochs=most, scaling="none")
    peer = partial(KMeans, count, max_iter=most)
    ours, models = fit_all(own)
    theirs, others, algorithm = min(
        ((*fit_all(partial(peer, algorithm=name)), name) for name in ("lloyd", "elkan")),
        key=lambda timed: timed[0],
    )
    ratio = sum(model.score(x) for model in models) / sum(other.score(x) for other in others)
    epochs = [sum(model.n_iter_ for model in some) for some in (models, others)]
    note = f"{epochs[0]} and {epochs[1]} epochs; inertia × {ratio:.3f}"
    show(
        f"k-means, {rows:,} × {columns}, {count}", ours, f"scikit-learn, {algorithm}", theirs, note
    )


def mixture(rows: int, columns: int, count: int, form: Any) -> None:
    """A start from k-means, and then 20 epochs."""
    x = overlapping_blobs(rows, columns, count)
    model = widrow.Mixture(components=count, covariance=form, regularization=1e-6, scaling="none")
    model.set_params(restarts=1, max_epochs=20, tolerance=0)
    other = GaussianMixture(count, covariance_type=form.removesuffix("onal"), random_state=0)
    other.set_params(max_iter=20, tol=0)
    (ours, _), (theirs, _) = (best_time(partial(each.fit, x)) for each in (model, other))
    note = f"{model.n_iter_} epochs; log density {model.score(x):.3f} and {other.score(x):.3f}"
    show(f"Mixture, {rows:,} × {columns}, {count} {form}", ours, "scikit-learn", theirs, note)


CASES: dict[str, Callable[[], None]] = {
    "flat": partial(normal_search, 100_000, 16, 10_000),
    "fashion": fashion,
    "small": partial(normal_search, 2000, 8, 500),
    "wide": partial(normal_search, 30_000, 100, 3000),
    "manhattan": partial(normal_search, 30_000, 24, 2000, "manhattan"),
    "tree": partial(normal_search, 500_000, 3, 100_000),
    "kmeans": partial(kmeans, 100_000, 16, 10),
    "kmeans-short": partial(kmeans, 100_000, 16, 10, 12),
    "kmeans-many": partial(kmeans, 30_000, 50, 100),
    "kmeans-small": partial(kmeans, 1000, 4, 5),
    **{
        f"mixture-{form}": partial(mixture, 30_000, 16, 8, form)
        for form in ("full", "tied", "diagonal", "spherical")
    },
    "mixture-wide": partial(mixture, 5000, 70, 5, "full"),
    "mixture-small": partial(mixture, 500, 3, 4, "full"),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    print("| Case | widrow, s | Peer | Peer, s | Ratio | Results |")
    print("| --- | --: | --- | --: | --: | --- |")
    for name in sys.argv[1:] or CASES:
        CASES[name]()
