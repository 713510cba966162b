"""Simulated plants for bench/series.py. Each maps a random stream and a length to inputs and
noise-free outputs, with a row for each step."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def levels(rng: Generator, rows: int, hold: int) -> Floats:
    """Random levels within ±1, each held for up to `hold` steps."""
    return np.repeat(rng.uniform(-1, 1, rows), rng.integers(1 + hold // 5, hold + 1, rows))[:rows]


def resonate(u: Floats, radius: float, angle: float) -> Floats:
    """A second-order filter with a gain of 1."""
    a, b = 2 * radius * np.cos(angle), -(radius**2)
    y = np.zeros(len(u) + 2)
    for t, value in enumerate(u):
        y[t + 2] = a * y[t + 1] + b * y[t] + (1 - a - b) * value
    return y[2:]


def wiener_hammerstein(rng: Generator, rows: int) -> tuple[Floats, Floats]:
    u = rng.normal(size=rows)
    inner = 2 * resonate(u, 0.7, 0.4)
    return u, resonate(inner - 0.2 * np.logaddexp(0, 4 * inner - 1), 0.8, 0.5)


def dead_time(rng: Generator, rows: int) -> tuple[Floats, Floats]:
    u = levels(rng, rows, 25)
    valve = np.concatenate([np.zeros(17), np.exp(u) - 1])[:rows]
    return u, resonate(valve, 0.75, 0)


def narendra(rng: Generator, rows: int) -> tuple[Floats, Floats]:
    """The second example of Narendra and Parthasarathy (1990)."""
    u, y = 2 * levels(rng, rows, 4), np.zeros(rows)
    for t in range(2, rows):
        a, b = y[t - 1], y[t - 2]
        y[t] = a * b * (a + 2.5) / (1 + a * a + b * b) + u[t - 1]
    return u, y


def coupled(rng: Generator, rows: int) -> tuple[Floats, Floats]:
    u, y = np.column_stack([levels(rng, rows, 15), levels(rng, rows, 8)]), np.zeros((rows, 2))
    for t in range(2, rows):
        (a, b), (p, q) = y[t - 1], u[t - 1]
        y[t] = 0.85 * a + 0.2 * np.tanh(2 * p - b), 0.7 * b + 0.3 * u[t - 2, 1] + 0.15 * a * q
    return u, y


def integrating(rng: Generator, rows: int) -> tuple[Floats, Floats]:
    """A vessel with no outflow of its own, whose operator keeps it from running over."""
    u, y, flow = levels(rng, rows, 12), np.zeros(rows), 0.0
    for t in range(1, rows):
        u[t] = np.copysign(u[t], -y[t - 1]) if abs(y[t - 1]) > 1.5 else u[t]
        flow = 0.6 * flow + 0.4 * np.tanh(1.5 * u[t - 1])
        y[t] = y[t - 1] + 0.08 * flow
    return u, y


def overflowing(rng: Generator, rows: int) -> tuple[Floats, Floats]:
    """Two slow vessels in series, which both spill."""
    u, y, upper = 1 + 1.3 * resonate(levels(rng, rows, 50), 0.8, 0), np.full(rows, 0.5), 0.5
    for t in range(1, rows):
        upper = np.clip(upper + 0.04 * (0.72 * max(u[t - 1], 0) - np.sqrt(upper)), 0, 1.2)
        y[t] = np.clip(y[t - 1] + 0.05 * (np.sqrt(upper) - np.sqrt(y[t - 1])), 0, 1)
    return u, y


def pendulum(rng: Generator, rows: int) -> tuple[Floats, Floats]:
    """With dry friction."""
    u, y, speed = 0.75 * levels(rng, rows, 10), np.zeros(rows), 0.0
    for t in range(1, rows):
        speed += 0.3 * (u[t - 1] - np.sin(y[t - 1]) - 0.5 * speed - 0.1 * np.tanh(8 * speed))
        y[t] = y[t - 1] + 0.3 * speed
    return u, y


class Plant(NamedTuple):
    run: Callable[[Generator, int], tuple[Floats, Floats]]
    rows: int
    noise: float  #: On the measured outputs, as a share of their standard deviation.

    def record(self, seed: int) -> tuple[Floats, Floats, Floats]:
        """The inputs, the measured outputs and the true ones."""
        rng = np.random.default_rng(seed)
        u, y = self.run(rng, self.rows)
        return u, y + self.noise * y.std(axis=0) * rng.normal(size=y.shape), y


PLANTS = {
    "Wiener-Hammerstein": Plant(wiener_hammerstein, 2000, 0.01),
    "dead time of 17": Plant(dead_time, 1000, 0.03),
    "noisy output": Plant(narendra, 1000, 0.2),
    "two inputs, two outputs": Plant(coupled, 1000, 0.03),
    "integrating": Plant(integrating, 1000, 0.02),
    "overflowing vessels": Plant(overflowing, 1000, 0.01),
    "pendulum": Plant(pendulum, 600, 0.05),
}
