"""C and C++: what they have in common, and how each spells a signature."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from judge.languages.compiled.language import MOST_FILES_BESIDE, CompiledLanguage
from judge.languages.compiled.program import Rewritten
from judge.languages.compiled.rewriting import Spelling
from judge.languages.compiled.syntax import Grammar, SyntaxTree, name_of, text_of
from judge.languages.edits import Clues, Edit
from judge.languages.headers import Declared, Header
from judge.languages.native.build import NativeBuild, build_rewritten
from judge.languages.native.compiler import Compiler, Dialect
from judge.languages.native.runner import NativeRunner
from judge.languages.source import Source
from judge.model.problem import Problem
from judge.model.signature import Signature
from judge.model.value_types import ValueType
from judge.runners.budget import Budget
from judge.runners.runner import Runner
from judge.sources.solution_file import Beside

if TYPE_CHECKING:
    from jinja2 import Template
    from tree_sitter import Node

_INCLUDE = re.compile(r'\s*#\s*include\s*"([\w./-]{1,100})"')
_C_TYPES = {"long": "long long", "float": "double", "str": "char*"}
_CPP_TYPES = _C_TYPES | {"str": "string"}
_HOMEBREW = "/opt/homebrew/include"  # for uthash: Apple's compiler does not look there


def _is_clutter(node: "Node") -> bool:
    """Whether a node is a main of the file's own, a header from beside the file, or under `#if 0`."""
    condition = node.parent.child_by_field_name("condition") if node.parent else None
    if condition and text_of(condition) == "0" and node != condition and not node.type.startswith("preproc_el"):
        return True
    if node.type == "preproc_include" and (path := node.child_by_field_name("path")):
        return path.type == "string_literal" and not text_of(path).startswith('"/')
    name = name_of(node)
    at_top = node.parent is not None and node.parent.type != "field_declaration_list"
    return node.type == "function_definition" and at_top and name is not None and text_of(name) == "main"


def _grammar(module: str) -> Grammar:
    return Grammar(
        module=module,
        classes=("class_specifier", "struct_specifier", "namespace_definition"),
        functions=("function_definition",),
        wrappers=("template_declaration", "type_definition", "declaration", "field_declaration"),
        groups=("linkage_specification", "declaration_list"),
        branches=("preproc_if", "preproc_ifdef", "preproc_elif", "preproc_elifdef", "preproc_else"),
        is_clutter=_is_clutter,
    )


class _NativeLanguage(CompiledLanguage):
    capabilities = CompiledLanguage.capabilities._replace(can_overrun=True)
    optimisation = "-O2"
    bad_index_errors = NativeRunner.bad_index_errors
    spelling = Spelling(
        has_values=True,
        holder="(minejudge_show({probe}, {name}), @)",
        scope=("int minejudge_before_PROBE __attribute__((cleanup(minejudge_leave))) = minejudge_enter(PROBE);", ""),
        may_not_return=("", 'minejudge_raise("NoReturn", "");'),
    )
    dialect: Dialect

    def compiler(self) -> list[str]:
        return self.dialect.find_compiler()

    def with_helpers(self, source: Source, beside: Beside) -> Source | None:
        """Joins a solution with the headers that it includes from beside it, and with the files that implement them.

        All their lines are numbered as the solution's #include that leads to them.
        """
        seen = {"\n".join(source.lines)}
        after: list[str] = []

        def pasted(name: str, number: int) -> list[str]:
            text = beside(name) if len(seen) <= MOST_FILES_BESIDE else None
            if not text or text in seen:
                return []
            seen.add(text)
            code: list[str] = []
            for line in text.split("\n"):
                if header := _INCLUDE.match(line):
                    code += pasted(header[1], number)
            for line in SyntaxTree(text, self.grammar).text_without([]).split("\n"):
                is_continued = bool(code) and code[-1].endswith("\\")
                code += [line] if is_continued else [f"#line {number}", line]
            for suffix in self.suffixes:
                after.extend(pasted(str(PurePosixPath(name).with_suffix(suffix)), number))
            return code

        joined = []
        for number, (written, line) in enumerate(zip(source.lines, source.text.split("\n"), strict=True), 1):
            header = _INCLUDE.match(written)
            joined += [*pasted(header[1], number), f"#line {number + 1}"] if header else [line]
        return replace(source, text="\n".join([*joined, *after])) if len(seen) > 1 else None

    def edits(self, source: Source, clues: Clues) -> list[Edit]:
        from judge.languages.native.editing import edits_of  # only a failure needs it

        return edits_of(source, self.grammar, clues)

    def call(self, source: Source, ending: str) -> str:
        first, *rest = source.entry.path
        *owners, method = first + ending, *rest
        names = {"owner": "::".join(owners), "method": method, "ending": ending}
        return _template(self.name).render(signature=source.signature, spelt=self.spelt, **names)

    def compile(self, source: Source, problem: Problem, budget: Budget) -> Callable[[], Runner]:
        compiler = Compiler(self.dialect, self.name, budget.must_confine)
        build = NativeBuild(source, compiler, self.call(source, ""), self.header(problem.signature))
        return partial(NativeRunner, build, problem, budget)

    def compile_rewritten(self, source: Source, text: str, budget: Budget) -> Rewritten:
        return build_rewritten(text, Compiler(self.dialect, self.name, budget.must_confine))


@cache
def _template(language: str) -> "Template":
    from jinja2 import Environment, PackageLoader  # slow to import

    return Environment(loader=PackageLoader(__package__, ".")).get_template(f"call.{language}.jinja")


class C(_NativeLanguage):
    name = "c"
    title = "C"
    suffixes = (".c",)
    debian_packages = ("gcc", "libc6-dev", "binutils", "uthash-dev")
    grammar = _grammar("tree_sitter_c")
    starter_text = "HEADER {\n\n}\n"
    spelling = _NativeLanguage.spelling._replace(needs_returns=False, computes_globals=False)
    has_overloads = False
    size_suffixes = ("Size", "Sizes")
    dialect = Dialect("cc", "CC", "prelude.h", ("-std=gnu11",), ("-fgnu89-inline", "-idirafter", _HOMEBREW))

    def looks_like(self, text: str) -> bool:
        return bool(re.search(r"\b(char|int)\s*\*\s*\*\s*\w+", text))

    def spelt(self, value_type: ValueType) -> str:
        return _C_TYPES.get(value_type.scalar, value_type.scalar) + "*" * value_type.levels

    def without_sizes(self, header: Header) -> Header:
        def plain(name: str, own: Declared) -> Declared:
            """A pointer to characters is a text, unless a size comes with it."""
            sizes = sum(each.startswith(name) and each.endswith(self.size_suffixes) for each in header.parameters)
            is_a_text = own.scalar == "char" and own.levels > sizes
            return own._replace(scalar="str", levels=own.levels - 1) if is_a_text else own

        kept = {name: each for name, each in header.parameters.items() if not name.endswith(self.size_suffixes)}
        parameters = {name: plain(name, each) for name, each in kept.items()}
        return header._replace(parameters=parameters, returns=plain("return", header.returns))

    def parameters(self, signature: Signature) -> list[str]:
        """The parameters, in which an array is followed by its sizes, and the answer's sizes come last."""
        declared = []
        for name, each in signature.parameter_types.items():
            sizes = [f"int {name}Size", f"int* {name}ColSize"]
            declared += [f"{self.spelt(each)} {name}", *sizes[: each.levels]]
        levels = 0 if signature.in_place else signature.answer_type.levels
        return declared + ["int* returnSize", "int** returnColumnSizes"][:levels]


class Cpp(_NativeLanguage):
    name = "cpp"
    title = "C++"
    suffixes = (".cpp", ".cc", ".cxx", ".c++", ".hpp")
    debian_packages = ("g++", "binutils")
    grammar = _grammar("tree_sitter_cpp")
    starter_text = "class Solution {\npublic:\n    HEADER {\n\n    }\n};\n"
    dialect = Dialect("c++", "CXX", "prelude.hpp", ("-std=gnu++2b", "-std=gnu++2a"), ("-Werror=return-type",))

    def looks_like(self, text: str) -> bool:
        return bool(re.search(r"\bvector\s*<|\bpublic\s*:", text))

    def spelt(self, value_type: ValueType) -> str:
        scalar = _CPP_TYPES.get(value_type.scalar, value_type.scalar)
        return "vector<" * value_type.levels + scalar + ">" * value_type.levels

    def parameters(self, signature: Signature) -> list[str]:
        types = signature.parameter_types
        return [f"{self.spelt(each)}{'&' if each.item else ''} {name}" for name, each in types.items()]
