"""What each built-in that is not O(1) costs, in items scanned or copied."""

import collections
import copy
import functools
import heapq
import json
import math
import operator
import random
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType, MethodWrapperType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .tally import Tally

Arguments = tuple[Any, ...]
Options = dict[str, Any]
# Makes the call, charges the line for it, and returns its result.
Cost = Callable[["Tally", int, Any, Arguments, Options], Any]

CHEAP = frozenset({"len", "abs", "get", "chr", "ord", "isdigit", "divmod", "isinstance", "next"})
SCANS = (list.__contains__, tuple.__contains__, collections.deque.__contains__)
SET_LIKE: tuple[type[Any], ...] = (set, frozenset, type({}.keys()))
_SEQUENCES = (list, tuple, collections.deque, str, bytes, bytearray)
_CONTAINERS = (*_SEQUENCES, set, frozenset, dict)


def cost_of(function: Any) -> Cost | None:
    kind = type(function)
    if kind is BuiltinFunctionType or kind is MethodWrapperType:
        if isinstance(function.__self__, _CONTAINERS):
            return _METHODS.get(function.__name__)
        return _reads_arguments if function.__name__ == "fromkeys" else _FUNCTIONS.get(function)
    if kind is MethodDescriptorType:
        return _unbound if function.__name__ in _METHODS else None
    return _FUNCTIONS.get(function) if kind is type or kind is FunctionType or function is random.shuffle else None


def compared(left: Any, right: Any) -> int:
    """How many items `==` looks at."""
    if not isinstance(left, _SEQUENCES):
        return len(left)
    looked = 0
    for a, b in zip(left, right, strict=False):
        looked += compared(a, b) if type(a) is list and type(b) is list and a is not b else 1
        if a != b:
            break
    return looked


def _reads_arguments(tally: "Tally", line: int, function: Any, arguments: Arguments, options: Options) -> Any:
    return function(*[tally.consumed(line, each) for each in arguments], **options)


def _reads_first(tally: "Tally", line: int, function: Any, arguments: Arguments, options: Options) -> Any:
    return function(*[tally.consumed(line, each) for each in arguments[:1]], *arguments[1:], **options)


def _reads_second(tally: "Tally", line: int, function: Any, arguments: Arguments, options: Options) -> Any:
    return function(*arguments[:1], *[tally.consumed(line, each) for each in arguments[1:2]], *arguments[2:], **options)


def _extreme(tally: "Tally", line: int, function: Any, arguments: Arguments, options: Options) -> Any:
    if len(arguments) == 1:
        return _reads_first(tally, line, function, arguments, options)
    return function(*arguments, **options)


def _may_stop_early(tally: "Tally", line: int, function: Any, arguments: Arguments, options: Options) -> Any:
    return function(*[tally.each(line, each) for each in arguments], **options)


def _lazy(tally: "Tally", line: int, function: Any, arguments: Arguments, options: Options) -> Any:
    """`map` and `filter`: charge for what they read, which may be far more than what they give."""
    first = arguments[:1]
    if first and cost_of(first[0]):
        first = (tally.spy(line, first[0]),)
    return function(*first, *[tally.each(line, each) for each in arguments[1:]], **options)


def _builds(tally: "Tally", line: int, function: Any, arguments: Arguments, options: Options) -> Any:
    return tally.built(line, function(*arguments, **options))


def _text(tally: "Tally", line: int, function: Any, arguments: Arguments, options: Options) -> Any:
    text = function(*arguments, **options)
    return text if not arguments or text is arguments[0] or len(text) < 20 else tally.built(line, text)


def _deep_copy(tally: "Tally", line: int, function: Any, arguments: Arguments, options: Options) -> Any:
    result = function(*arguments, **options)
    todo, seen = [result], set()
    while todo:
        value = todo.pop()
        if isinstance(value, _CONTAINERS) and not isinstance(value, str) and id(value) not in seen:
            seen.add(id(value))
            tally.tick(line, len(value))
            todo += value.values() if isinstance(value, dict) else value
    return result


def _reads_self(tally: "Tally", line: int, method: Any, arguments: Arguments, options: Options) -> Any:
    tally.tick(line, len(method.__self__))
    return method(*arguments, **options)


def _counts(tally: "Tally", line: int, method: Any, arguments: Arguments, options: Options) -> Any:
    start, stop = (*arguments[1:], None, None)[:2]
    tally.tick(line, len(range(len(method.__self__))[start:stop]))
    return method(*arguments, **options)


def _searches(tally: "Tally", line: int, method: Any, arguments: Arguments, options: Options) -> Any:
    start, stop = (*arguments[1:], None, None)[:2]
    span = range(len(method.__self__))[start:stop]
    place = -1
    try:
        place = method(*arguments, **options)
        return place
    finally:
        from_the_end = method.__name__.startswith("r")
        tally.tick(line, len(span) if place < 0 else span.stop - place if from_the_end else place - span.start + 1)


def _contains(tally: "Tally", line: int, method: Any, arguments: Arguments, options: Options) -> Any:
    return tally.contains(line, arguments[0], method.__self__)


def _removes(tally: "Tally", line: int, method: Any, arguments: Arguments, options: Options) -> Any:
    tally.contains(line, arguments[0], method.__self__)
    if type(method.__self__) is list and method.__self__[:1] == [arguments[0]]:
        tally.shifted(line, method.__self__)
    return method(*arguments, **options)


def _at_index(tally: "Tally", line: int, method: Any, arguments: Arguments, options: Options) -> Any:
    if arguments and arguments[0] == 0:
        tally.shifted(line, method.__self__)
    return method(*arguments, **options)


def _joins_sets(tally: "Tally", line: int, method: Any, arguments: Arguments, options: Options) -> Any:
    tally.tick(line, len(method.__self__))
    return _reads_arguments(tally, line, method, arguments, options)


def _probes_sets(tally: "Tally", line: int, method: Any, arguments: Arguments, options: Options) -> Any:
    """Between two sets, only the smaller is walked. `difference` always walks its own."""
    own = len(method.__self__)
    if method.__name__ == "difference":
        tally.tick(line, own)
    for each in arguments:
        if isinstance(each, set | frozenset | dict):
            tally.tick(line, min(own, len(each)))
    others = [each if isinstance(each, set | frozenset | dict) else tally.consumed(line, each) for each in arguments]
    return method(*others, **options)


def _unbound(tally: "Tally", line: int, function: Any, arguments: Arguments, options: Options) -> Any:
    return tally.spy(line, function.__get__(arguments[0]))(*arguments[1:], **options)


_FUNCTIONS: dict[Any, Cost] = {
    **dict.fromkeys([list, tuple, set, frozenset, dict, sorted, sum, hash], _reads_first),
    **dict.fromkeys([collections.deque, collections.Counter, collections.OrderedDict], _reads_first),
    **dict.fromkeys([random.shuffle, heapq.heapify, math.fsum, math.prod, operator.countOf], _reads_first),
    **dict.fromkeys([heapq.nsmallest, heapq.nlargest, functools.reduce], _reads_second),
    **dict.fromkeys([min, max], _extreme),
    **dict.fromkeys([any, all], _may_stop_early),
    **dict.fromkeys([map, filter], _lazy),
    **dict.fromkeys([bytes, bytearray, copy.copy, operator.concat, operator.add, operator.or_], _builds),
    **dict.fromkeys([str, repr, json.dumps], _text),
    copy.deepcopy: _deep_copy,
    operator.contains: lambda tally, line, _, arguments, options: tally.contains(line, arguments[1], arguments[0]),
}
_METHODS: dict[str, Cost] = {
    **dict.fromkeys(["copy", "sort", "reverse", "replace", "split", "translate", "encode", "decode"], _reads_self),
    **dict.fromkeys(["index", "find", "rindex", "rfind"], _searches),
    **dict.fromkeys(["extend", "extendleft", "update", "join"], _reads_arguments),
    **dict.fromkeys(["union", "symmetric_difference"], _joins_sets),
    **dict.fromkeys(["intersection", "difference", "isdisjoint", "issubset", "issuperset"], _probes_sets),
    **dict.fromkeys(["pop", "insert"], _at_index),
    "count": _counts,
    "remove": _removes,
    "__contains__": _contains,
}
