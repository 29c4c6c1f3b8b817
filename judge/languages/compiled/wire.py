"""The request that the drivers in compiled languages read: numbers as text, and characters as they are."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from judge.languages.compiled.signatures import shape_of
from judge.model.problem import Input, Problem
from judge.runners.runner import Mode, depth_allowed


def request(inputs: Sequence[Input], problem: Problem, mode: Mode, extra: Sequence[int] = ()) -> bytes:
    shapes = [shape_of(kind) for kind in problem.signature.parameters.values()]
    depth = depth_allowed(max(problem.size(**each) for each in inputs))
    counting = mode.measure in ("work", "depth")
    head = (
        depth * (mode.stack == "deep"),
        counting,
        mode.work_cap or 0,
        mode.fresh,
        mode.wants_value,
        len(extra),
        *extra,
        len(inputs),
    )
    cases = (_value(value, *shape) for each in inputs for value, shape in zip(each.values(), shapes, strict=True))
    body = " ".join([*(str(int(number)) for number in head), *cases, ""]).encode()
    return b"%d " % len(body) + body


def _value(value: Any, item: str, levels: int) -> str:
    sizes = "" if not levels else f"{len(value)} " if levels == 1 else f"{len(value)} {len(value[0])} "
    items = [value] if not levels else value if levels == 1 else chain.from_iterable(value)
    return sizes + ("".join(items) if item == "char" else " ".join(map(str, map(int, items))))
