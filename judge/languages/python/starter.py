"""A starter file, from a problem's signature."""

import re

from judge.catalog import address
from judge.model.problem import Problem


def starter(problem: Problem) -> str:
    signature = problem.signature
    parameters = "".join(f", {name}: {_annotation(kind)}" for name, kind in signature.parameters.items())
    return (
        f"# `judge show {address(problem)}` prints the statement, and `judge hint {address(problem)}` gives a nudge.\n"
        "\n\n"
        "class Solution:\n"
        f"    def {signature.method}(self{parameters}) -> {_annotation(signature.returns)}:\n"
        "        pass\n"
    )


def _annotation(kind: str) -> str:
    return re.sub(r"grid\[(\w+)\]", r"list[list[\1]]", kind).replace("char", "str")
