"""A starter file, from a problem's signature."""

from judge.problem import Problem


def starter(problem: Problem) -> str:
    signature = problem.signature
    parameters = "".join(f", {name}: {_annotation(kind)}" for name, kind in signature.parameters.items())
    return (
        f"# `judge show {problem.name}` prints the statement, and `judge hint {problem.name}` gives a nudge.\n"
        "\n\n"
        "class Solution:\n"
        f"    def {signature.method}(self{parameters}) -> {_annotation(signature.returns)}:\n"
        "        pass\n"
    )


def _annotation(kind: str) -> str:
    return kind.replace("char", "str")
