"""An echo state network learns a simulated plant and follows it as it wears; a liquid state machine
tells rising tones from falling ones."""

import numpy as np

import widrow

random = np.random.default_rng(0)


def plant(valve: np.ndarray, gain: float) -> np.ndarray:
    level = np.zeros(len(valve))
    for t in range(1, len(valve)):
        level[t] = 0.8 * level[t - 1] + gain * np.tanh(valve[t - 1, 0])
    return level


valve = random.normal(size=(3000, 1))
model = widrow.Esn(units=100).fit(valve[:2000], plant(valve[:2000], gain=1.0))
print(f"free-run R²: {model.score(valve[2000:], plant(valve[2000:], gain=1.0)):.2f}")

worn = plant(valve, gain=0.7)[2000:]
model.partial_fit(valve[2000:], worn, forgetting=0.99)
print(f"R² on the worn plant, after learning on line: {model.score(valve[2000:], worn):.2f}")

senses = random.choice(["rising", "falling"], 120)
tones = []
for sense in senses:
    pitch = np.linspace(0.2, 1.2, random.integers(30, 50))[:: 1 if sense == "rising" else -1]
    tones.append(np.sin(np.cumsum(pitch) + random.uniform(0, 7))[:, None])
liquid = widrow.Lsm(units=100, effort="quick").fit(tones[:80], senses[:80])
print(f"tones told apart: {liquid.score(tones[80:], senses[80:]):.0%}")
