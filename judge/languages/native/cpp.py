"""C++."""

import re

from judge.languages.native.build import Dialect
from judge.languages.native.language import NativeLanguage, grammar
from judge.model.problem import Problem
from judge.model.signature import Signature
from judge.model.value_types import ValueType


class Cpp(NativeLanguage):
    name = "cpp"
    title = "C++"
    suffixes = (".cpp", ".cc", ".cxx", ".c++", ".hpp")
    grammar = grammar("tree_sitter_cpp")
    dialect = Dialect("c++", "CXX", "prelude.hpp", ("-std=gnu++2b", "-std=gnu++2a"), ("-Werror=return-type",))

    def looks_like(self, text: str) -> bool:
        return bool(re.search(r"\bvector\s*<|\bpublic\s*:", text))

    def spelt(self, value_type: ValueType) -> str:
        return "vector<" * value_type.levels + value_type.scalar.replace("str", "string") + ">" * value_type.levels

    def parameters(self, signature: Signature) -> list[str]:
        types = signature.parameter_types
        return [f"{self.spelt(each)}{'&' if each.item else ''} {name}" for name, each in types.items()]

    def starter(self, problem: Problem) -> str:
        self.check_fits(problem.signature)
        return f"class Solution {{\npublic:\n    {self.header(problem.signature)} {{\n\n    }}\n}};\n"


LANGUAGE = Cpp()
