"""Loads a compiled solution into a new module, with the names that LeetCode provides."""

import functools
import importlib
import marshal
import random
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

from .names import FILENAME

_STAR_IMPORTS = (
    *("string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random"),
    *("itertools", "functools", "operator", "io", "sys", "json", "builtins"),
)


def leetcode_names() -> dict[str, Any]:
    names: dict[str, Any] = {}
    for module in _STAR_IMPORTS:
        exec(f"from {module} import *", names)
    names.update({module: importlib.import_module(module) for module in _STAR_IMPORTS})
    exec("from typing import *", names)
    del names["__builtins__"]
    return names


@functools.cache
def _statistics_names() -> dict[str, Any]:
    """The rest of LeetCode's names. They clash with none of the others, and are as slow to import as all of them."""
    names: dict[str, Any] = {}
    exec("import statistics; from statistics import *", names)
    del names["__builtins__"]
    return names


class Program:
    def __init__(self, compiled: bytes) -> None:
        self.compiled = compiled
        fields = marshal.loads(compiled)
        self.counting: bool = fields["counting"]
        self.hopping: bool = fields["hopping"]
        self.uses_random: bool = fields["uses_random"]
        self.uses_pprint: bool = fields["uses_pprint"]
        self._fields = fields

    def load(self, names: dict[str, Any], on_error: Callable[[int, BaseException], None]) -> Callable[..., Any]:
        """Run the top level, and return a function that makes one call as LeetCode would."""
        module = sys.modules["_submission"] = ModuleType("_submission")
        scope = vars(module)
        scope.update(names, __file__=FILENAME)
        if not scope.keys() >= self._fields["free_names"]:
            scope.update(_statistics_names())
        random.seed(0)
        path = self._fields["entry"]
        for line, code in self._fields["statements"]:
            try:
                exec(code, scope)
            except MemoryError:
                raise
            except BaseException as error:
                if line == self._fields["entry_statement"]:
                    raise
                on_error(line, error)
        return self._caller(module, path)

    def _caller(self, module: ModuleType, path: tuple[str, ...]) -> Callable[..., Any]:
        *classes, name = path
        owner: Any = module
        for each in classes:
            owner = getattr(owner, each)
        if self._fields["call"] == "function":
            function = getattr(owner, name)
            return lambda arguments: function(*arguments)
        if self._fields["call"] == "loose":  # methods that were pasted without their class
            methods = {key: value for key, value in vars(module).items() if _is_own_function(value, module)}
            owner = type("Solution", (), methods)
        return lambda arguments: getattr(owner(), name)(*arguments)


def _is_own_function(value: object, module: ModuleType) -> bool:
    return isinstance(value, FunctionType) and value.__module__ == module.__name__
