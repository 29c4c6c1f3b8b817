"""Chooses the runner for a source."""

from collections.abc import Callable
from functools import partial

from judge.languages.python.runner import PythonRunner
from judge.languages.source import Source
from judge.model.problem import Problem
from judge.runners.limits import Limits
from judge.runners.runner import Runner


def runners_for(source: Source, problem: Problem, limits: Limits) -> Callable[[], Runner]:
    """Compiles the source, once, and gives a function that opens a runner. May raise NothingToRun."""
    if source.language == "python":
        return partial(PythonRunner, source, problem.size, limits)
    if source.language == "java":
        from judge.languages.java.build import build_java
        from judge.languages.java.runner import JavaRunner

        return partial(JavaRunner, build_java(source, problem.signature, limits.must_confine), problem, limits)
    from judge.languages.native.build import NativeBuild
    from judge.languages.native.runner import NativeRunner

    return partial(NativeRunner, NativeBuild(source, problem.signature, limits.must_confine), problem, limits)
