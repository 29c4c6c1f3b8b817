"""A solution without its names, comments and layout, so that two can be compared."""

from typing import TYPE_CHECKING

from judge.languages.compiled.outline import Grammar, Outline, functions, name_of, nodes, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

# Endings of the types of node that bring in a name, in all three grammars.
_DECLARING = ("declarator", "declaration", "definition", "parameter", "specifier", "for_statement", "range_loop")
_IGNORED = ("comment", "import_declaration", "preproc_include", "using_declaration")


def skeleton(text: str, grammar: Grammar) -> list[str]:
    """Each name that the file declares becomes a number. A function's own names are numbered afresh."""
    outline = Outline(text, grammar)
    bodies = {nesting[-1].node: nesting[-1].names[-1] for nesting in functions(outline.definitions)}
    declared = {name for node in nodes(outline.root) for name in _declared_by(node)}
    own_names: set[str] = set()
    own_end = ignored_end = 0
    numbers: dict[tuple[int, str], int] = {}
    words = []
    for node in nodes(outline.root):
        if node in bodies:
            own_names = {name for each in nodes(node) for name in _declared_by(each)} - {bodies[node]}
            own_end = node.end_byte
        if node.type.endswith(_IGNORED):
            ignored_end = max(ignored_end, node.end_byte)
        if node.children or node.start_byte < ignored_end:
            continue
        word = text_of(node)
        if node.type.endswith("identifier") and word in declared:
            scope = own_end if word in own_names and node.start_byte < own_end else 0
            word = f"#{numbers.setdefault((scope, word), len(numbers))}"
        if word not in ("{", "}"):  # braces around one statement are layout
            words.append(word)
    return words


def _declared_by(node: "Node") -> list[str]:
    if node.type == "structured_binding_declarator":
        return [text_of(each) for each in node.named_children]
    if not node.type.endswith(_DECLARING):
        return []
    names = [name_of(node), *node.children_by_field_name("declarator")]
    return [text_of(each) for each in names if each and each.type.endswith("identifier")]
