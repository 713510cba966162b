"""Times one row of an exported C function against FANN's fann_run on the same network.

FANN makes each network, and widrow imports and exports it. The export is compiled by itself with
`cc -std=c99 -O2`, as Debian compiles FANN. FANN runs in float, its default.
"""

import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMPILER = os.environ.get("CC", "cc")
ACTIVATIONS = {"logistic": 3, "tanh": 5, "gaussian": 7}  # FANN's numbers
CASES = [
    ("2-4-1", "tanh"),
    ("4-8-3", "logistic"),
    ("8-10-1", "tanh"),
    ("8-30-1", "tanh"),
    ("8-20-20-1", "tanh"),
    ("16-40-26", "logistic"),
    ("16-128-3", "gaussian"),
    ("64-128-128-10", "tanh"),
]


def measure(folder: str, shape: str, activation: str) -> str:
    def run(*words: object) -> str:
        return subprocess.check_output([str(word) for word in words], cwd=folder, text=True)

    source, libraries = ROOT / "bench/export.c", ["-lfloatfann", "-lm"]
    run(COMPILER, source, "-o", "make-net", *libraries)
    run("./make-net", ACTIVATIONS[activation], *shape.split("-"))
    fann_times, our_times = [], []
    for real, flags in (("double", []), ("float", ["--float32"])):
        run(ROOT / "build/widrow", "export", "m.net", "-o", "m.c", *flags)
        run(COMPILER, "-std=c99", "-O2", "-c", "m.c")
        run(COMPILER, "-O2", f"-DTIMING={real}", "-I.", source, "m.o", "-o", "time", *libraries)
        theirs, ours, difference = map(float, run("./time").split())
        if not difference < 1e-4:
            raise SystemExit(f"{shape}: the outputs differ by {difference}")
        fann_times.append(theirs)
        our_times.append(ours)
    fann = min(fann_times)
    cells = [f"{time:.0f} | {fann / time:.1f}" for time in our_times]
    return f"| {shape}, {activation} | {fann:.0f} | {' | '.join(cells)} |"


def main() -> None:
    print("| Network | `fann_run`, ns | double, ns | Speed-up | float32, ns | Speed-up |")
    print("| --- | --: | --: | --: | --: | --: |")
    with tempfile.TemporaryDirectory() as folder:
        for shape, activation in CASES:
            print(measure(folder, shape, activation), flush=True)


if __name__ == "__main__":
    main()
