"""Watches a perceptron learn, sees it fail on XOR, and identifies a filter by LMS."""

import numpy as np

from widrow import rules

corners = [[0, 0], [0, 1], [1, 0], [1, 1]]

unit = rules.single_layer(2, transfer="step")
perceptron = rules.Adapter(unit, "perceptron")
for corner, wanted in zip(corners, [0, 0, 0, 1], strict=True):
    perceptron.step(corner, wanted)
    print(corner, "leaves the weights and bias at", unit.weights)
print("AND:", perceptron.adapt(corners, [0, 0, 0, 1], max_epochs=100))
print("XOR:", perceptron.adapt(corners, [0, 1, 1, 0], max_epochs=100))

signal = np.random.default_rng(0).normal(size=500)
echoed = np.convolve(signal, [1, 0.5, -0.25])[:500]
taps = rules.single_layer(1, bias=False, delays=range(3))
rules.Adapter(taps, "normalized_lms").adapt(signal, echoed)
print("filter:", taps.weights.round(6))
