"""An environment with Gymnasium's interface, as the library sees one."""

from typing import Any

import numpy as np

from . import _core
from ._arrays import Floats

_NO_LIMIT = 100_000  # steps, for an environment that sets none


class _Space:
    """Discrete, Box or, for observations, anything that Gymnasium can flatten."""

    def __init__(self, space: Any, *, acts: bool) -> None:
        self.space = space
        self.count = int(space.n) if type(space).__name__ == "Discrete" else 0
        self.start = int(getattr(space, "start", 0)) if self.count else 0
        self.flatten = None
        if not self.count and not hasattr(space, "low"):
            if acts:
                raise ValueError(f"actions must be Discrete or a Box, but are {space}")
            from gymnasium import spaces

            self.flatten, space = spaces.flatten, spaces.flatten_space(space)
        low, high = ((), ()) if self.count else (space.low, space.high)
        self.parts = (self.count, _flat(low), _flat(high))

    def to_numbers(self, value: Any) -> Floats:
        if self.flatten:
            return _flat(self.flatten(self.space, value))
        return _flat(value - self.start if self.start else value)

    def from_numbers(self, numbers: Floats) -> Any:
        if self.count:
            return int(numbers[0]) + self.start
        return numbers.reshape(self.space.shape).astype(self.space.dtype)


def _flat(value: Any) -> Floats:
    return np.array(value, dtype=np.float64).reshape(-1)


class Adapter:
    """`observations` and `actions` translate between its values and the library's numbers."""

    def __init__(self, env: Any) -> None:
        self.observations = _Space(env.observation_space, acts=False)
        self.actions = _Space(env.action_space, acts=True)
        to_numbers, from_numbers = self.observations.to_numbers, self.actions.from_numbers

        def reset(seed: int) -> Floats:
            return to_numbers(env.reset(seed=seed)[0])

        def step(action: Floats) -> tuple[Floats, float, bool, bool]:
            observation, reward, terminated, truncated, _ = env.step(from_numbers(action))
            return to_numbers(observation), float(reward), bool(terminated), bool(truncated)

        spec = getattr(env, "spec", None)
        self.environment = _core.Environment.foreign(
            self.observations.parts,
            self.actions.parts,
            getattr(spec, "max_episode_steps", None) or _NO_LIMIT,
            getattr(spec, "reward_threshold", None),
            reset,
            step,
        )
