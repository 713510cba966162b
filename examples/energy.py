"""Mends a torn picture with a Hopfield memory, learns an RBM, and finds a short tour."""

from pathlib import Path

import numpy as np

import widrow

random = np.random.default_rng(0)
pictures = random.integers(0, 2, (6, 10, 10))
torn = pictures[2].astype(float)
torn[:5] = np.nan
recall = widrow.Hopfield().fit(pictures).recall(torn)
print(
    f"{(recall.state == pictures[2]).mean():.0%} right, at an energy of {recall.energies[-1]:.1f}"
)

stripes = np.repeat(random.integers(0, 2, (200, 3)), 3, axis=1)
rbm = widrow.Rbm(hidden=8).fit(stripes)
print(f"log-likelihood {rbm.score(stripes):.1f}, where the best is {-3 * np.log(2):.1f}")

tour = widrow.solve.tour(Path(__file__).with_name("cities.csv"))
print(f"{tour.value:.0f} km:", " - ".join(tour.names[city] for city in tour.solution))
