"""Trains a NARX network on a simulated, noisy plant, open loop and then closed, and steps it."""

import numpy as np

import widrow

random = np.random.default_rng(0)
u = random.uniform(-1, 1, 3000)
clean = np.zeros(3000)
for t in range(2, 3000):
    clean[t] = 1.2 * clean[t - 1] - 0.5 * clean[t - 2] + 0.3 * np.sin(2 * u[t - 1])
y = clean + random.normal(0, 0.1, 3000)


def free_run_error(network: widrow.Network) -> float:
    return float(np.std(network.simulate(u)[2000:, 0] - clean[2000:]))


# Open, the network reads the measured output, and so learns its noise too.
network = widrow.narx_network([1, 4, 1], input_delays=[1], feedback_delays=[1, 2], loop="open")
network.train_sequences(widrow.Recording(np.c_[u, y][:2000], y[:2000]), max_epochs=50)
network = network.close_loop()
print(f"trained open: {free_run_error(network):.3f}")

# Closed, on segments that each start from two measured steps.
segments = [
    widrow.Recording(u[t : t + 200], y[t : t + 200], warmup=2, measured=y[t : t + 2])
    for t in range(0, 2000, 200)
]
network.train_sequences(segments, trainer="bayes", max_epochs=100)
print(f"trained closed: {free_run_error(network):.3f}")

simulator, state = widrow.Simulator(network), widrow.State()
response = [simulator.step(0.5, state)[0] for _ in range(50)]
print(f"settles at {response[-1]:.1f}")
