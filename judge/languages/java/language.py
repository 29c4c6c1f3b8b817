"""Java, as the register sees it."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from judge.languages.compiled.language import MOST_FILES_BESIDE, CompiledLanguage
from judge.languages.compiled.program import Rewritten
from judge.languages.compiled.rewriting import Spelling
from judge.languages.compiled.syntax import Grammar, SyntaxTree, tokens
from judge.languages.edits import Clues, Edit
from judge.languages.java.build import build_java, build_rewritten, find_jdk, spelt
from judge.languages.java.runner import JavaRunner, launch
from judge.languages.source import Source
from judge.model.problem import Problem
from judge.model.signature import Signature
from judge.runners.budget import Budget
from judge.runners.runner import Runner
from judge.sources.solution_file import Beside

if TYPE_CHECKING:
    from tree_sitter import Node

_IMPORT = re.compile(r"\bimport\s[\w\s.*]+;")


def _is_clutter(node: "Node") -> bool:
    """Whether a node is a package, an import from outside the JDK, or a test."""
    if node.has_error:  # the compiler will explain
        return False
    if node.type == "import_declaration":
        return next(word for word in tokens(node) if word not in ("import", "static")) not in ("java", "javax")
    if node.type == "method_declaration":
        return "@Test" in "".join(tokens(node.children[0]))
    return node.type == "package_declaration"


class Java(CompiledLanguage):
    name = "java"
    title = "Java"
    suffixes = (".java",)
    debian_packages = ("openjdk-17-jdk-headless",)
    grammar = Grammar(
        module="tree_sitter_java",
        classes=("class_declaration", "record_declaration", "interface_declaration"),
        functions=("method_declaration", "constructor_declaration"),
        wrappers=(),
        groups=(),
        branches=(),
        is_clutter=_is_clutter,
    )
    starter_text = "class Solution {\n    public HEADER {\n\n    }\n}\n"
    bad_index_errors = JavaRunner.bad_index_errors
    spelling = Spelling(
        has_values=False,
        holder="minejudge_note({probe}, @)",
        scope=(
            "int minejudge_before_PROBE = minejudge_enter(PROBE); try {",
            "} finally { minejudge_leave(minejudge_before_PROBE); }",
        ),
        may_not_return=("if (true) {", '} throw new IllegalStateException("no return");'),
    )
    optimisation = "first-tier JIT"
    spelt = staticmethod(spelt)

    def parameters(self, signature: Signature) -> list[str]:
        return [f"{spelt(each)} {name}" for name, each in signature.parameter_types.items()]

    def compiler(self) -> list[str]:
        return [str(find_jdk()[1])]  # a solution is compiled inside a JVM

    def looks_like(self, text: str) -> bool:
        return bool(re.search(r"\b(char|int)\s*\[\s*\]", text))

    def with_helpers(self, source: Source, beside: Beside) -> Source | None:
        """Joins a solution with the classes that it uses from files beside it. Each file becomes one more line."""
        imports: list[str] = []
        helpers: dict[str, str] = {}
        unread = [source.text]
        seen = {name for each in SyntaxTree(source.text, self.grammar).definitions for name in each.names}
        while unread and len(helpers) < MOST_FILES_BESIDE:
            names = sorted(set(re.findall(r"\b[A-Z]\w{0,60}\b", unread.pop())) - seen)
            seen.update(names)
            for name in names:
                text = beside(f"{name}.java")
                if text and text != "\n".join(source.lines):
                    code = SyntaxTree(text, self.grammar).on_one_line()
                    imports += _IMPORT.findall(code)
                    helpers[name] = _IMPORT.sub("", code)
                    unread.append(code)
        if not helpers:
            return None
        text = "\n".join(["".join(imports) + source.text, *helpers.values()])
        return replace(source, text=text, lines=(*source.lines, *(f"(in {name}.java)" for name in helpers)))

    def edits(self, source: Source, clues: Clues) -> list[Edit]:
        from judge.languages.java.editing import edits_of  # only a failure needs it

        return edits_of(source, self.grammar, clues)

    def compile_rewritten(self, source: Source, text: str, budget: Budget) -> Rewritten:
        build, errors = build_rewritten(source, text, budget.must_confine)
        return Rewritten(launch(build, budget, ()) if build else None, errors, build)

    def compile(self, source: Source, problem: Problem, budget: Budget) -> Callable[[], Runner]:
        build = build_java(source, problem.signature, self.header(problem.signature), budget.must_confine)
        return partial(JavaRunner, build, problem, budget)
