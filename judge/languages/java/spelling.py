"""A signature as Java spells it."""

from judge.model.problem import Signature
from judge.model.value_types import ValueType


def spelt(value_type: ValueType) -> str:
    return value_type.scalar.replace("bool", "boolean") + "[]" * value_type.levels


def parameters(signature: Signature) -> list[str]:
    return [f"{spelt(each)} {name}" for name, each in signature.parameter_types.items()]


def header(signature: Signature) -> str:
    return f"{spelt(signature.return_type)} {signature.method}({', '.join(parameters(signature))})"


def descriptor(signature: Signature) -> str:
    """As a class file has it, such as ([[C[I)[[C."""
    return f"({''.join(map(_code, signature.parameter_types.values()))}){_code(signature.return_type)}"


def _code(value_type: ValueType) -> str:
    return "[" * value_type.levels + {"int": "I", "char": "C", "bool": "Z"}[value_type.scalar]
