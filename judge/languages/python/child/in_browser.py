"""The child as a second Python in a browser's worker. site/static/sandbox.js calls the methods of `Guest`.

There are no threads and no pipes there, so it is driven one call at a time, and its replies wait in memory.

A call that passes through C uses the browser's own stack, which holds only a few hundred. So the built-ins that
solutions recurse through have stand-ins here, which are written in Python and use none of it.
"""

import _thread
import builtins
import functools
import importlib
import io
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from types import FunctionType, ModuleType
from typing import Any, NoReturn

from . import frames
from .channel import Channel
from .costs import charge_like
from .names import BROWSER_PACKAGES, NOT_IN_BROWSER, THREAD_STATUS
from .serve import Server

# A browser compiles each module from its source, which would be done again after each reset.
_OFTEN_USED = ("dataclasses", "pprint", "queue", "statistics", *BROWSER_PACKAGES)
_NARROW = range(-(1 << 31), 1 << 31)
_WIDE_MODULUS = (1 << 61) - 1  # by which a Python of 64 bits reduces a number


class Guest:
    def __init__(self, megabytes: int) -> None:
        for name in _OFTEN_USED:
            importlib.import_module(name)
        self._requests, self._replies = io.BytesIO(), io.BytesIO()
        self._channel = Channel(self._requests, self._replies)
        self._server = Server(megabytes, self._channel)
        self._batch: Iterator[object] = iter(())
        for name in [name for name in sys.modules if name.partition(".")[0] in NOT_IN_BROWSER]:
            del sys.modules[name]
        sys.modules.update(dict.fromkeys(NOT_IN_BROWSER))  # type: ignore[arg-type]
        sys.maxsize = (1 << 63) - 1  # as on other machines, for those who take it for infinity
        _widen_hashes()
        time.sleep = _sleep
        threading.stack_size = lambda size=0: 0
        _thread.start_new_thread = threading.Thread.start = _end_at_thread  # type: ignore[method-assign]

    def use_stand_ins(self) -> None:
        self._server.offer(_install_stand_ins())

    def begin(self, request: bytes) -> None:
        for _ in self._batch:  # the one before has no calls left, but has yet to tidy up
            pass
        self._requests.__init__(request)  # type: ignore[misc]
        self._batch = self._server.replies(self._channel.receive() or {})

    def step(self) -> bytes:
        self._channel.send(next(self._batch))
        return self.take_replies()

    def take_replies(self) -> bytes:
        replies = self._replies.getvalue()
        self._replies.seek(0)
        self._replies.truncate()
        return replies

    def last_words(self) -> bytes:
        """The replies of a call that is at a limit. This is called from the middle of it, and it will not go on."""
        sys.settrace(None)
        self._server.send_progress(frames.current_line(sys._getframe()))
        return self.take_replies()


def _sleep(seconds: Any, /) -> None:
    """Sleeps in a busy loop, since the usual sleep could not be stopped."""
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        pass


def _end_at_thread(*arguments: Any, **options: Any) -> NoReturn:
    os._exit(THREAD_STATUS)


def _widen_hashes() -> None:
    """Keeps a class's own hashes apart where Python has 32 bits. There, all `row << 32 | column` would collide."""
    usual = builtins.__build_class__

    def build_class(*arguments: Any, **options: Any) -> Any:
        made = usual(*arguments, **options)
        if isinstance(made, type) and isinstance(vars(made).get("__hash__"), FunctionType):
            type.__setattr__(made, "__hash__", _spread(vars(made)["__hash__"]))
        return made

    builtins.__build_class__ = build_class


def _spread(own: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def spread(item: Any) -> Any:
        value = own(item)
        return value if type(value) is not int or value in _NARROW else hash(divmod(value % _WIDE_MODULUS, 1 << 30))

    return spread


def _sum(items: Iterable[Any], /, start: Any = 0) -> Any:
    return sum(_listed(items), start)


def _any(items: Iterable[Any], /) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items: Iterable[Any], /) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def _extreme(builtin: Callable[..., Any]) -> Callable[..., Any]:
    def stand_in(*arguments: Any, key: Any = None, **options: Any) -> Any:
        items = _listed(arguments[0]) if len(arguments) == 1 else arguments
        if key is None or not items:
            return builtin(items, **options)
        keys = [key(item) for item in items]
        return items[builtin(range(len(items)), key=keys.__getitem__)]

    return stand_in


def _map(function: Callable[..., Any], /, *iterables: Iterable[Any], strict: bool = False) -> Iterator[Any]:
    return (function(*arguments) for arguments in zip(*iterables, strict=strict))


def _listed(items: Iterable[Any]) -> list[Any]:
    """The items as a list. `list(items)` would walk them in C."""
    return [item for item in items]  # noqa: C416


def _install_stand_ins() -> dict[str, Any]:
    """Puts the stand-ins into `builtins` and `functools`, and returns those that a solution finds by name."""
    names = {"sum": _sum, "any": _any, "all": _all, "min": _extreme(min), "max": _extreme(max), "map": _map}
    for name, stand_in in names.items():
        charge_like(getattr(builtins, name), stand_in)
    copied = sys.modules["builtins"] = ModuleType("builtins")  # for `from builtins import *`
    vars(copied).update(vars(builtins) | names)
    plain = _functools_without_c()
    charge_like(functools.reduce, plain.reduce)
    vars(functools).update(reduce=plain.reduce, _lru_cache_wrapper=plain._lru_cache_wrapper)
    return names | {"reduce": plain.reduce}


def _functools_without_c() -> Any:
    usual = {name: sys.modules.pop(name) for name in ("functools", "_functools")}
    sys.modules["_functools"] = None  # type: ignore[assignment]
    try:
        return importlib.import_module("functools")
    finally:
        sys.modules.update(usual)
