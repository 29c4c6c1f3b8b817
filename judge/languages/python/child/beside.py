"""Lets a solution import the modules that were beside its file, from code that the judge has sent."""

import sys
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from importlib.abc import Loader


class ModulesBeside:
    def __init__(self) -> None:
        self._modules: dict[str, tuple[bool, CodeType]] = {}
        self._names: dict[str, Any] = {}
        sys.meta_path.append(self)

    def offer(self, modules: dict[str, tuple[bool, CodeType]], names: dict[str, Any]) -> None:
        """Each is loaded anew, as the solution is."""
        for name in self._modules:
            sys.modules.pop(name, None)
        self._modules, self._names = modules, names

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        return ModuleSpec(name, cast("Loader", self), is_package=self._modules[name][0])

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(self._names)
        exec(self._modules[module.__name__][1], vars(module))
