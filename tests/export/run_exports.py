"""Runs each export that is named on the rows in its .x file, and writes its .out and .names."""

import json
import math
import re
import runpy
import sys
from pathlib import Path

import numpy as np


def rows_for(path, columns):
    return np.fromfile(path.with_suffix(".x")).reshape(-1, columns)


def run_onnx(path):
    import onnx
    import onnxruntime

    onnx.checker.check_model(path, full_check=True)
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    (x,) = session.get_inputs()
    rows = rows_for(path, x.shape[1]).astype({"tensor(float)": "f", "tensor(double)": "d"}[x.type])
    names = json.loads(session.get_modelmeta().custom_metadata_map["inputs"])
    return names, session.run(None, {x.name: rows})


def run_numpy(path):
    module = runpy.run_path(str(path))
    x = rows_for(path, len(module["INPUTS"]))
    results = [module["predict"](x), module["in_range"](x)[:, np.newaxis]]
    return module["INPUTS"], results + list(module["interval"](x) if "interval" in module else [])


def run_formula(path):
    text = path.read_text(encoding="utf-8")
    code = compile(text.replace("^", "**").replace("if(", "choose("), path, "exec")
    functions = {"exp": math.exp, "ln": math.log, "tanh": math.tanh, "missing": math.isnan}
    functions["choose"] = lambda test, a, b: a if test else b
    results = []
    for row in rows_for(path, len(re.findall(r"^#   x\d", text, re.MULTILINE))):
        values = {f"x{j + 1}": value for j, value in enumerate(row.tolist())}
        exec(code, functions, values)  # noqa: S102
        y, lower, upper = (
            [value for name, value in values.items() if name.startswith(result)]
            for result in ("y", "lower", "upper")
        )
        results.append([*y, 1, *lower, *upper])
    return [], [np.array(results)]


for path in map(Path, sys.argv[1:]):
    names, results = {".onnx": run_onnx, ".py": run_numpy, ".txt": run_formula}[path.suffix](path)
    np.hstack(results).astype(np.float64).tofile(path.with_suffix(".out"))
    path.with_suffix(".names").write_bytes("".join(name + "\0" for name in names).encode())
