"""Learns a simulated heater from a recording, then runs it freely, forecasts and steps it."""

import numpy as np

import widrow

random = np.random.default_rng(0)
power = np.repeat(random.uniform(0, 1, 60), 15)
temperature = np.full(len(power), 20.0)
for t in range(3, len(power)):
    loss = 0.1 * (temperature[t - 1] - 20)
    temperature[t] = temperature[t - 1] + 5 * power[t - 3] ** 2 - loss + random.normal(0, 0.05)

model = widrow.Narx(effort="quick").fit(power[:700], temperature[:700])

run = model.simulate(power[700:], temperature[700:720])
print(f"free-run RMSE {np.sqrt(np.mean((run - temperature[700:])[20:] ** 2)):.1f}")

ahead, lower, upper = model.forecast(power, temperature, future=np.full(40, 0.5), interval=0.9)
print(f"at half power it settles near {ahead[-1]:.0f}, within {(upper - lower)[-1] / 2:.1f}")

stepper = model.stepper()
stepper.run(power[:-1], temperature[:-1])
print(f"the last step is off by {abs(stepper.step(power[-1]) - temperature[-1]):.1f}")
