import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def numbers():
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, (300, 3))
    return x, np.sin(2 * x[:, 0]) + x[:, 1] * x[:, 2] + random.normal(0, 0.05, 300)


@pytest.fixture
def frame():
    """A data frame with text and gaps, and a target that depends on all of it."""
    random = np.random.default_rng(1)
    size, metal = random.uniform(1, 5, 200), random.choice(["tin", "Tin", "zinc"], 200)
    y = size**2 + 10 * (metal == "Tin") + 20 * (metal == "zinc") + random.normal(0, 0.1, 200)
    x = pd.DataFrame({"size": size, "metal": metal, "age": pd.array(range(200), dtype="Int64")})
    x.loc[::20, "age"] = pd.NA
    x.loc[7, "metal"] = None
    return x, pd.Series(y, name="load")


@pytest.fixture
def run_python(tmp_path):
    """Runs a script in a process of its own, and returns what it printed."""

    def run(script):
        path = tmp_path / "script.py"
        path.write_text(textwrap.dedent(script))
        done = subprocess.run(
            [sys.executable, path],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
