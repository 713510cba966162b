"""Times an epoch of Adam beside JAX, PyTorch and FANN.

    python bench/adam.py [small] [wide]

All train the same network on the same rows, with shuffled batches and float32 products; widrow also
keeps its weights and moments in float64. A time is the least of several epochs, after compilation
and warming up. Each peer runs in a process of its own, on one thread and on all, and its better
time counts. FANN has no Adam and no mini-batches, so it does its own stochastic descent, which
steps after each row.
"""

import ctypes
import ctypes.util
import itertools
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 0.001


class Case(NamedTuple):
    sizes: tuple[int, int, int]
    rows: int
    batch: int
    has_classes: bool
    epochs: int
    peers: tuple[str, ...]


CASES = {
    "small": Case((8, 50, 1), 8192, 32, False, 30, ("jax", "fann")),
    "wide": Case((784, 256, 10), 12800, 128, True, 7, ("jax", "torch")),
}

Rows = NDArray[np.float32]
#: The seconds of the quickest epoch, and the loss of the last.
Result = tuple[float, float]


def make_rows(case: Case) -> tuple[Rows, Rows]:
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, (case.rows, case.sizes[0])).astype(np.float32)
    y = np.sin(2 * x[:, : case.sizes[2]] + x[:, -1:])
    return x, np.eye(case.sizes[2], dtype=np.float32)[y.argmax(axis=1)] if case.has_classes else y


def quickest(epoch: Callable[[], float], case: Case) -> Result:
    times, loss = [], 0.0
    for _ in range(case.epochs):
        start = time.perf_counter()
        loss = epoch()
        times.append(time.perf_counter() - start)
    return min(times), loss


def time_widrow(case: Case, x: Rows, y: Rows) -> Result:
    import widrow

    network = widrow.mlp(
        case.sizes,
        transfer="relu" if case.has_classes else "tanh",
        output_transfer="softmax" if case.has_classes else "linear",
    )
    ends: list[float] = []
    report = network.train(
        x,
        y,
        trainer="adam",
        max_epochs=case.epochs,
        batch_size=case.batch,
        learning_rate=RATE,
        anneal=False,
        callback=lambda _: ends.append(time.perf_counter()),
    )
    return float(np.diff(ends).min()), float(report.history["loss"][-1])


def time_jax(case: Case, x: Rows, y: Rows) -> Result:
    import jax
    import jax.numpy as jnp

    def loss_of(weights: Any, inputs: Any, targets: Any) -> Any:
        (w1, b1), (w2, b2) = weights
        if case.has_classes:
            scores = jax.nn.relu(inputs @ w1 + b1) @ w2 + b2
            return -(targets * jax.nn.log_softmax(scores)).sum(axis=1).mean()
        return ((jnp.tanh(inputs @ w1 + b1) @ w2 + b2 - targets) ** 2).mean()

    def step(state: Any, batch: Any) -> Any:
        weights, mean, square, count = state
        loss, slopes = jax.value_and_grad(loss_of)(weights, *batch)
        count += 1
        rate = RATE * jnp.sqrt(1 - 0.99**count) / (1 - 0.9**count)
        mean = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, mean, slopes)
        square = jax.tree.map(lambda v, g: 0.99 * v + 0.01 * g * g, square, slopes)
        weights = jax.tree.map(
            lambda w, m, v: w - rate * m / (jnp.sqrt(v) + 1e-8), weights, mean, square
        )
        return (weights, mean, square, count), loss

    @jax.jit
    def run(state: Any, order: Any, inputs: Any, targets: Any) -> Any:
        return jax.lax.scan(lambda s, rows: step(s, (inputs[rows], targets[rows])), state, order)

    random = np.random.default_rng(0)
    weights = [
        (jnp.array(random.uniform(-1, 1, (m, n)) * np.sqrt(6 / (m + n))), jnp.zeros(n))
        for m, n in itertools.pairwise(case.sizes)
    ]
    zeros = jax.tree.map(jnp.zeros_like, weights)
    state = (weights, zeros, zeros, jnp.float32(0))
    inputs, targets = jnp.array(x), jnp.array(y)

    def epoch() -> float:
        nonlocal state
        order = random.permutation(case.rows).reshape(-1, case.batch)
        state, losses = run(state, order, inputs, targets)
        return float(np.asarray(losses).mean())

    return quickest(epoch, case)


def time_torch(case: Case, x: Rows, y: Rows) -> Result:
    import torch

    torch.set_num_threads(len(os.sched_getaffinity(0)))
    torch.set_flush_denormal(True)
    first, hidden, last = case.sizes
    network = torch.nn.Sequential(
        torch.nn.Linear(first, hidden), torch.nn.ReLU(), torch.nn.Linear(hidden, last)
    )
    adam = torch.optim.Adam(network.parameters(), RATE, (0.9, 0.99), fused=True)
    inputs, classes = torch.from_numpy(x), torch.from_numpy(y.argmax(axis=1))

    def epoch() -> float:
        total = 0.0
        for rows in torch.randperm(case.rows).split(case.batch):
            adam.zero_grad()
            scores = network(inputs.index_select(0, rows))
            loss = torch.nn.functional.cross_entropy(scores, classes[rows])
            torch.autograd.backward(loss)
            adam.step()
            total += loss.item()
        return total * case.batch / case.rows

    return quickest(epoch, case)


def time_fann(case: Case, x: Rows, y: Rows) -> Result:
    fann = ctypes.CDLL(ctypes.util.find_library("floatfann"))
    pointer = ctypes.c_void_p
    fann.fann_create_standard_array.restype = fann.fann_read_train_from_file.restype = pointer
    fann.fann_train_epoch.restype = ctypes.c_float
    network = pointer(fann.fann_create_standard_array(3, (ctypes.c_uint * 3)(*case.sizes)))
    with tempfile.NamedTemporaryFile() as file:
        counts = f"{len(x)} {x.shape[1]} {y.shape[1]}"
        np.savetxt(file.name, np.hstack([x, y]), header=counts, comments="")
        data = pointer(fann.fann_read_train_from_file(os.fsencode(file.name)))
    linear, stepwise_tanh, incremental = 0, 6, 0  # the stepwise form is FANN's quicker one
    fann.fann_set_activation_function_hidden(network, stepwise_tanh)
    fann.fann_set_activation_function_output(network, linear)
    fann.fann_set_training_algorithm(network, incremental)
    fann.fann_set_learning_rate(network, ctypes.c_float(0.05))
    return quickest(lambda: float(fann.fann_train_epoch(network, data)), case)


TIMERS = {"widrow": time_widrow, "jax": time_jax, "torch": time_torch, "fann": time_fann}


def time_apart(name: str, tool: str, cores: int) -> Result:
    command = [sys.executable, __file__, "--one", name, tool, str(cores)]
    seconds, loss = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()
    return float(seconds), float(loss)


def main(arguments: list[str]) -> None:
    cores = sorted(os.sched_getaffinity(0))
    if arguments[:1] == ["--one"]:
        os.sched_setaffinity(0, cores[: int(arguments[3])])
        case = CASES[arguments[1]]
        print(*TIMERS[arguments[2]](case, *make_rows(case)))
        return
    for name in arguments or CASES:
        case = CASES[name]
        print(f"{'-'.join(map(str, case.sizes))}, {case.rows} rows in batches of {case.batch}")
        ours = 0.0
        for tool in ("widrow", *case.peers):
            (one, _), (every, loss) = (time_apart(name, tool, n) for n in (1, len(cores)))
            ours = ours or every
            print(
                f"  {tool:7}{1e3 * one:8.2f} ms on 1 core,{1e3 * every:8.2f} on {len(cores)}"
                f"   {min(one, every) / ours:5.2f} x widrow   loss {loss:.3g}"
            )


if __name__ == "__main__":
    main(sys.argv[1:])
