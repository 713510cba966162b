"""Trainers with and without gradients, an evolved formula, and an autoencoder."""

import itertools

import numpy as np
import pandas as pd

import widrow

# Four-bit parity, by four trainers that follow the gradient and four that need none.
bits = np.array(list(itertools.product([-1, 1], repeat=4)))
odd = bits.prod(axis=1) < 0
for trainer in ("rprop", "quickprop", "cg", "bfgs", "annealing", "swarm", "genetic", "cmaes"):
    network = widrow.mlp([4, 8, 1], output_transfer="logistic")
    report = network.train(bits, odd, loss="cross_entropy", trainer=trainer, goal=0.01)
    right = ((network.predict(bits).ravel() > 0.5) == odd).sum()
    print(f"{trainer:10} {right} of 16 after {report.epochs} epochs")

# Gene expression programming finds the law behind some numbers.
x = np.random.default_rng(0).uniform(-1, 1, 40)
law = widrow.FormulaRegressor().fit(pd.DataFrame({"x": x}), x**4 + x**3 + x**2 + x)
print("y =", law.formula_)

# Three sensors follow one cause. In row 7 each reads an ordinary value, but they disagree.
cause = np.linspace(0, 3, 500)
readings = np.column_stack([cause, np.sin(cause), cause**2])
autoencoder = widrow.Autoencoder(code=1, effort="quick").fit(readings)
readings[7, 2] = 5
print("Most anomalous row:", autoencoder.anomaly_score(readings).argmax())
