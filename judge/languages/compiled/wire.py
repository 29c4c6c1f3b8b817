"""The request that the drivers in compiled languages read: numbers as text, and characters as they are."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from judge.model.problem import Problem
from judge.model.value_types import Input, ValueType
from judge.runners.runner import Mode, depth_allowed


def request(inputs: Sequence[Input], problem: Problem, mode: Mode, extra: Sequence[int] = ()) -> bytes:
    depth = depth_allowed(max(problem.size(**each) for each in inputs)) if mode.stack == "deep" else 0
    counting = mode.measure in ("work", "depth")
    head = (depth, counting, mode.work_cap or 0, mode.fresh, mode.wants_value, len(extra), *extra, len(inputs))
    words = [str(int(number)) for number in head]
    types = problem.signature.parameter_types
    words += [_value(each[name], types[name]) for each in inputs for name in types]
    body = " ".join([*words, ""]).encode()
    return b"%d " % len(body) + body


def _value(value: Any, value_type: ValueType) -> str:
    if value_type.is_grid:
        sizes, items = f"{len(value)} {len(value[0])} ", list(chain.from_iterable(value))
    elif value_type.item:
        sizes, items = f"{len(value)} ", value
    else:
        sizes, items = "", [value]
    if value_type.scalar != "char":
        return sizes + " ".join(map(str, map(int, items)))
    # An experiment may put a number where a character belongs. It is sent as the character with that code.
    return sizes + "".join(map(chr, items) if items and isinstance(items[0], int) else items)
