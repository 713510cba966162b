"""Fits the heat exchanger's duty, predicts new runs with intervals, and saves the model."""

import tempfile
from pathlib import Path

import numpy as np

import widrow

here = Path(__file__).parent
table = widrow.read_table(here / "heat-exchanger.csv")
model = widrow.Regressor(effort="quick").fit(table.drop("run", "duty_kW"), table["duty_kW"])
print(model.report_)

new = widrow.read_table(here / "heat-exchanger-new.csv")
duty = model.predict(new)
for value, low, high in zip(duty, *model.predict_interval(new, level=0.9), strict=True):
    print(f"{value:6.1f} kW, 90% between {low:.1f} and {high:.1f}")

slopes = model.input_derivatives(new)[0]
for name, slope in zip(model.feature_names_in_, slopes, strict=True):
    if not np.isnan(slope):
        print(f"In the first run, one more unit of {name} adds {slope:.2f} kW")

with tempfile.TemporaryDirectory() as folder:
    model.save(Path(folder) / "duty.widrow")
    assert np.array_equal(widrow.load(Path(folder) / "duty.widrow").predict(new), duty)
