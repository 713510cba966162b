"""Writes the simulated heat-exchanger tables beside this script.

A counterflow exchanger cools a hot fluid with water. Its duty follows from the
effectiveness-NTU relations, with film coefficients that rise with the 0.8th power of the flow and
a fouling resistance that levels off. The constants are plausible, and are of no real device.
"""

import csv
import math
import random
from pathlib import Path

AREA = 12.0  # m2
# Specific heat in kJ/(kg K), and film coefficient at 1 kg/s in kW/(m2 K).
FLUIDS = {"water": (4.18, 2.4), "glycol": (3.45, 1.3), "oil": (2.05, 0.45)}
INPUTS = ["run", "fluid", "hot_kg_s", "cold_kg_s", "hot_in_C", "cold_in_C", "days_fouled"]


def duty(fluid: str, hot: float, cold: float, hot_in: float, cold_in: float, days: float) -> float:
    """The heat passed, in kW, at these flows and inlet temperatures."""
    hot_heat, hot_film = FLUIDS[fluid]
    cold_heat, cold_film = FLUIDS["water"]
    fouling = 0.5 * (1 - math.exp(-days / 90))
    resistance = 1 / (hot_film * hot**0.8) + 1 / (cold_film * cold**0.8) + fouling
    least, most = sorted((hot * hot_heat, cold * cold_heat))
    units, ratio = AREA / resistance / least, least / most
    decay = math.exp(-units * (1 - ratio))
    effectiveness = units / (1 + units) if ratio == 1 else (1 - decay) / (1 - ratio * decay)
    return effectiveness * least * (hot_in - cold_in)


def measured_run(number: int, draw: random.Random) -> list[object]:
    fluid = draw.choice(list(FLUIDS))
    hot, cold = round(draw.uniform(0.4, 4), 2), round(draw.uniform(0.4, 4), 2)
    hot_in, cold_in = round(draw.uniform(55, 95), 1), round(draw.uniform(8, 28), 1)
    days = draw.randrange(240)
    true = duty(fluid, hot, cold, hot_in, cold_in, days)
    measured = round(draw.gauss(true, 0.5 + 0.02 * true), 1)
    logged_days = "" if draw.random() < 0.015 else days
    return [f"R{number:03}", fluid, hot, cold, hot_in, cold_in, logged_days, measured]


def write(name: str, rows: list[list[object]]) -> None:
    with Path(__file__).with_name(name).open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def main() -> None:
    draw = random.Random(1)
    runs = [measured_run(number, draw) for number in range(1, 601)]
    write("heat-exchanger.csv", [[*INPUTS, "duty_kW"], *runs])
    write(
        "heat-exchanger-new.csv",
        [
            [*INPUTS],
            ["N1", "water", 3.2, 3.5, 90, 12, 10],
            ["N2", "water", 3.2, 3.5, 90, 12, 200],
            ["N3", "glycol", 1.5, 2, 75, 18, 60],
            ["N4", "oil", 0.8, 1.2, 65, 22, 120],
            ["N5", "oil", 2, 2, 130, 15, 30],  # hotter than any run above
        ],
    )


if __name__ == "__main__":
    main()
