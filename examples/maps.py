"""Groups rows with a self-organising map, fills in a gap, and classifies by prototypes."""

import numpy as np

import widrow

random = np.random.default_rng(0)
kinds = np.arange(300) % 3
rows = 6 * np.eye(3, 5)[kinds] + random.normal(size=(300, 5))  # the last two columns say nothing

som = widrow.Som().fit(rows)
print("clusters:", len(som.cluster_centers_))
print("filled in:", som.fill_missing([[np.nan, 0, 0, 0, 0]])[0, 0].round())

lvq = widrow.Lvq(prototypes=1).fit(rows, kinds)
print("accuracy:", round(lvq.score(rows, kinds), 2))
