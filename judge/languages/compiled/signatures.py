"""A problem's signature as LeetCode spells it in each compiled language."""

import re

from judge.model.errors import InputError
from judge.model.problem import Signature

TITLES = {"java": "Java", "cpp": "C++", "c": "C"}
SUFFIXES = {"java": (".java",), "cpp": (".cpp", ".cc", ".cxx", ".c++", ".hpp"), "c": (".c",)}


def shape_of(kind: str) -> tuple[str, int]:
    """The type of an item, and how many lists are around it."""
    return kind.strip("]").rpartition("[")[2], 2 if kind.startswith("grid") else kind.count("[")


def check_fits(signature: Signature, language: str) -> None:
    for kind in *signature.parameters.values(), signature.returns:
        if not re.fullmatch(r"((grid|list)\[)?(int|char|bool)\]?", kind):
            raise InputError(
                f"This kata is for Python only: its type {kind} does not fit the driver for {TITLES[language]}."
            )


def spelt(kind: str, language: str) -> str:
    item, levels = shape_of(kind)
    if language == "java":
        return item.replace("bool", "boolean") + "[]" * levels
    return "vector<" * levels + item + ">" * levels if language == "cpp" else item + "*" * levels


def header(signature: Signature, language: str) -> str:
    parameters = []
    for name, kind in signature.parameters.items():
        levels = shape_of(kind)[1]
        parameters.append(f"{spelt(kind, language)}{'&' * (language == 'cpp' and levels > 0)} {name}")
        parameters += [f"int {name}Size", f"int* {name}ColSize"][:levels] if language == "c" else []
    if language == "c":
        parameters += ["int* returnSize", "int** returnColumnSizes"][: shape_of(signature.returns)[1]]
    return f"{spelt(signature.returns, language)} {signature.method}({', '.join(parameters)})"


def starter(signature: Signature, language: str) -> str:
    check_fits(signature, language)
    first_line = header(signature, language)
    if language == "java":
        return f"class Solution {{\n    public {first_line} {{\n\n    }}\n}}\n"
    if language == "cpp":
        return f"class Solution {{\npublic:\n    {first_line} {{\n\n    }}\n}};\n"
    return f"{first_line} {{\n\n}}\n"
