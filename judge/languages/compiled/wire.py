"""The request that the drivers in compiled languages read: numbers as text, and characters as they are."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from judge.model.problem import Problem
from judge.model.value_types import Input, ValueType
from judge.runners.runner import Mode, as_batch, depth_allowed


def request(inputs: Sequence[Input], problem: Problem, mode: Mode, extra: Sequence[int] = ()) -> bytes:
    batch = as_batch(inputs, problem.size)
    depth = depth_allowed(max(batch.sizes)) if mode.stack == "deep" else 0
    counting = mode.measure in ("work", "depth")
    head = (depth, counting, mode.work_cap or 0, mode.fresh, mode.wants_value, len(extra), *extra, len(inputs))
    types = problem.signature.parameter_types
    values = batch.text("wire", lambda: " ".join(_value(each[name], types[name]) for each in inputs for name in types))
    body = " ".join([*(str(int(number)) for number in head), values, ""]).encode()
    return b"%d " % len(body) + body


def _value(value: Any, value_type: ValueType) -> str:
    if value_type.is_grid:
        sizes, rows = f"{len(value)} {len(value[0])} ", value
    elif value_type.item:
        sizes, rows = f"{len(value)} ", [value]
    else:
        sizes, rows = "", [[value]]
    if value_type.scalar != "char":
        return sizes + " ".join(map(str, map(int, chain.from_iterable(rows))))
    if rows[0] and isinstance(rows[0][0], int):  # an experiment may put a number where a character belongs
        return sizes + "".join(map(chr, chain.from_iterable(rows)))
    return sizes + "".join(map("".join, rows))
