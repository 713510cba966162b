"""Time and peak memory of reading a large CSV file, beside pandas.read_csv.

Usage: read.py [--megabytes 500] [--runs 3] [KIND ...]

Each time is that of the call alone, in a new process; pandas leaves dates as text.
The files are made in a temporary folder, and are read from the system's cache.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "bench" / "read_once"
BLOCK_ROWS = 20_000
PANDAS = """
import json, sys, time, pandas
start = time.perf_counter()
table = pandas.read_csv(sys.argv[1])
seconds = time.perf_counter() - start
print(json.dumps({"seconds": seconds, "rows": len(table), "mean": table["value"].mean()}))
"""


def number_rows(source: random.Random) -> list[str]:
    """Ten columns with six decimals."""
    header = ",".join(f"x{j}" for j in range(1, 10)) + ",value"
    return [header] + [
        ",".join(f"{source.gauss(0, 10):.6f}" for _ in range(10)) for _ in range(BLOCK_ROWS)
    ]


def log_rows(source: random.Random) -> list[str]:
    """A time, two labels (one in quotation marks) and two numbers."""
    start = datetime(2024, 1, 1, tzinfo=UTC)
    return ["time,site,state,count,value"] + [
        f"{start + timedelta(seconds=61 * i):%Y-%m-%d %H:%M:%S},"
        f'"Site {source.randrange(200)}, north",{source.choice(["on", "off", "standby"])},'
        f"{source.randrange(1000)},{source.gauss(20, 5):.3f}"
        for i in range(BLOCK_ROWS)
    ]


KINDS: dict[str, Callable[[random.Random], list[str]]] = {"numbers": number_rows, "log": log_rows}


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    rows: int
    mean: float


def write_file(path: Path, kind: str, megabytes: int) -> int:
    """Repeats one block of rows, and returns the number of cells."""
    header, *rows = KINDS[kind](random.Random(1))
    block = "".join(row + "\n" for row in rows).encode()
    repeats = max(1, round(megabytes * 1e6 / len(block)))
    with path.open("wb") as file:
        file.write(header.encode() + b"\n")
        for _ in range(repeats):
            file.write(block)
        file.flush()
        os.fsync(file.fileno())  # or the first run would share the machine with the writing
    return repeats * BLOCK_ROWS * len(header.split(","))


def measure(*command: str | Path) -> Run:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(megabytes=usage.ru_maxrss * unit / 1e6, **json.loads(output))


def compare(kind: str, megabytes: int, runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        cells = write_file(path, kind, megabytes)
        print(f"{kind}: {path.stat().st_size / 1e6:.0f} MB; as doubles, {8 * cells / 1e6:.0f} MB")
        ours, theirs = [], []
        for _ in range(runs):
            ours.append(measure(PROGRAM, path))
            theirs.append(measure(sys.executable, "-c", PANDAS, path))
    if ours[0].rows != theirs[0].rows or abs(ours[0].mean - theirs[0].mean) > 1e-9:
        sys.exit(f"the readings differ: {ours[0]} and {theirs[0]}")
    for name, results in (("widrow", ours), ("pandas", theirs)):
        times = " ".join(f"{run.seconds:.2f}" for run in results)
        print(f"  {name}: {times} s; peak {max(run.megabytes for run in results):.0f} MB")
    ratios = [b.seconds / a.seconds for a, b in zip(ours, theirs, strict=True)]
    print(f"  speed-up: first run {ratios[0]:.1f}, median {statistics.median(ratios):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare reading CSV with pandas.")
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=" or ".join(KINDS))
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.kinds) - set(KINDS):
        parser.error(f"unknown kind {unknown.pop()}")
    for kind in arguments.kinds or KINDS:
        compare(kind, arguments.megabytes, arguments.runs)


if __name__ == "__main__":
    main()
