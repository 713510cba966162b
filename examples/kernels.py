"""A Gaussian process knows where it has no data, and `auto` shows which family suits a table."""

import numpy as np

import widrow

random = np.random.default_rng(0)
x = random.uniform(0, 5, (150, 1))
y = np.sin(2 * x[:, 0]) + 0.1 * random.normal(size=150)

process = widrow.GpRegressor(effort="quick").fit(x, y)
for place, mean, deviation in zip(
    (2, 9), *process.predict([[2], [9]], return_std=True), strict=True
):
    print(f"at {place}: {mean:.1f} +- {deviation:.1f}")

# Steps in a skewed input.
x = np.exp(random.uniform(0, 6, (500, 2)))
y = np.log(x[:, 0]) // 1 % 2 + 0.1 * random.normal(size=500)
for row in widrow.Regressor(effort="quick").fit(x, y).report_.tables[0]["rows"]:
    print(*(cell.ljust(14) for cell in row))
