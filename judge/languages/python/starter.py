"""A starter file, from a problem's signature."""

from judge.catalog import address
from judge.model.problem import Problem
from judge.model.signature import Signature
from judge.model.value_types import ValueType


def starter(problem: Problem) -> str:
    kata = address(problem)
    comment = f"# `judge show {kata}` prints the statement, and `judge hint {kata}` gives a nudge."
    return f"{comment}\n\n\n{empty_solution(problem.signature)}"


def empty_solution(signature: Signature) -> str:
    if signature.methods:
        constructor, *methods = signature.methods
        name, stubs = (
            signature.method,
            [_stub("__init__", constructor), *(_stub(each.method, each) for each in methods)],
        )
    else:
        name, stubs = "Solution", [_stub(signature.method, signature)]
    return f"class {name}:\n" + "\n".join(stubs)


def _stub(name: str, signature: Signature) -> str:
    parameters = "".join(f", {name}: {_annotation(each)}" for name, each in signature.parameter_types.items())
    returns = "None" if signature.in_place else _annotation(signature.answer_type)
    return f"    def {name}(self{parameters}) -> {returns}:\n        pass\n"


def _annotation(value_type: ValueType) -> str:
    scalar = {"char": "str", "none": "None", "any": "object"}.get(value_type.scalar, value_type.scalar)
    return "list[" * value_type.levels + scalar + "]" * value_type.levels
