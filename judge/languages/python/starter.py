"""A starter file, from a problem's signature."""

from judge.catalog import address
from judge.model.problem import Problem
from judge.model.value_types import ValueType


def starter(problem: Problem) -> str:
    signature = problem.signature
    parameters = "".join(f", {name}: {_annotation(each)}" for name, each in signature.parameter_types.items())
    return (
        f"# `judge show {address(problem)}` prints the statement, and `judge hint {address(problem)}` gives a nudge.\n"
        "\n\n"
        "class Solution:\n"
        f"    def {signature.method}(self{parameters}) -> {_annotation(signature.return_type)}:\n"
        "        pass\n"
    )


def _annotation(value_type: ValueType) -> str:
    scalar = "str" if value_type.scalar == "char" else value_type.scalar
    return "list[" * value_type.levels + scalar + "]" * value_type.levels
