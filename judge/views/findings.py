"""The words for each kind of finding: the idea that was missed, and the evidence, whose gaps the facts fill."""

from typing import NamedTuple

from judge.model.report import Finding


class Wording(NamedTuple):
    idea: str  # it names no line, so that it can be a hint
    evidence: str


_AGAIN = "{cell} is {verb} on {senders} {times}"
_NO_ONE_CHANGE = "No small change was found that mends it all."
_STARTS = "Line {start} starts one search after another"
# A trap of a language is found by an edit that takes it away, and with which the solution does better.
_CONFIRMED = "Line {line} does that."
_TRAPS = {
    "number-for-digit": "A number stands for a character: `1` is not `'1'`, whose code is 49.",
    "count-for-digit": "A count is stored as the character with that code, and not as its digit.",
    "hidden-variable": "A declaration makes a new variable, which hides the one that should get the value.",
    "moving-bound": "A loop asks for a size anew in each turn, while its body changes that size.",
    "lasting-state": "A static or global variable keeps its value from one call to the next.",
    "shared-variable": "All the calls of a recursion share one variable, so an inner call changes it for the outer.",
    "narrow-type": "A type is too narrow, so a large number wraps round.",
    "chained-comparison": "`a < b < c` is no test of a range: it compares `a < b`, which is 0 or 1, with `c`.",
    "macro-twice": "A macro works out its argument each time that it names it, so a call in there is made twice.",
    "same-rows": "A row is an object of its own, and here several places share one.",
    "same-object": "`==` asks whether two strings or boxed numbers are one object, and not whether they are equal.",
    "key-by-identity": "An array equals only itself, so a set or a map never finds one as a key.",
    "changes-a-copy": "Without `&`, a parameter or a variable is a copy, and the original never changes.",
    "reference-after-pop": "A reference to the front or the top is still used once that item is gone.",
    "reference-changes": "A reference is no copy: it changes along with what it refers to.",
    "unsigned-size": "A size has no sign, so a number that should be below zero is huge.",
    "no-value": "A variable or an array starts with no value, so it holds whatever was there before.",
    "short-allocation": "An array has too little room for what goes into it.",
    "local-array": "A local array is gone at the end of its block, but a pointer to it is kept.",
    "wrong-sizeof": "A size in bytes is wrong: it must be the number of items times the `sizeof` of one.",
    "sizes-not-returned": "The caller is not told the sizes of the answer.",
}
FINDINGS = {
    "queued-twice": Wording(
        "A cell is marked too late: while it waits its turn, it still looks new.",
        _AGAIN + ", since line {mark} marks it only when it leaves.",
    ),
    "no-visited-mark": Wording(
        "Nothing remembers where the search has been.", _AGAIN + ", and nothing has marked it by then."
    ),
    "mark-not-read": Wording(
        "A cell is marked in a place where the search does not look.",
        _AGAIN + ". Line {mark} marks it in `{name}`, but the search never asks `{name}` about that cell.",
    ),
    "mark-ignored": Wording(
        "A cell is marked, but the check lets it through all the same.",
        _AGAIN + ". Line {mark} marks it, and line {line} reads the mark, but does not turn the cell away.",
    ),
    "mark-changes-nothing": Wording(
        "The mark is no different from what the cell held before.",
        _AGAIN + ". Line {mark} writes {value}, which was already there, so line {line} cannot tell.",
    ),
    "start-not-marked": Wording(
        "The first cell of a search is not marked, so a neighbour brings the search back to it.",
        "Line {line} starts at {cell}, and line {sent} comes to it again.",
    ),
    "goes-in-circles": Wording(
        "The search goes round in a circle.", "Line {sent} enters {cell} while the call for that cell is still open."
    ),
    "mark-taken-off": Wording(
        "A mark is taken off where it should stay, so the search tries every path.",
        _AGAIN + ", since line {line} takes off the mark of line {mark}.",
    ),
    "marks-for-each-path": Wording(
        "Each path has marks of its own, so the search tries every path.",
        _AGAIN + ", and line {mark} marks it in a new `{name}` each time.",
    ),
    "improved-again": Wording(
        "Cells are not reached in the order of their distance, so each better way searches them again.",
        _AGAIN + ", and line {mark} gives it one new value after another.",
    ),
    "no-memory": Wording(
        "The answer for a cell is worked out again each time that it is needed.",
        _AGAIN + ". The function on line {function} keeps no answer.",
    ),
    "searches-from-each-cell": Wording(
        "A search starts again from each cell, and knows nothing of those before.",
        _STARTS + ", each with new marks from line {renewed}, so {cell} is searched {times}.",
    ),
    "searches-unmarked": Wording(
        "A search starts again from each cell, and leaves no mark for the next.",
        _STARTS + ", so {cell} is searched {times}.",
    ),
    "marks-in-a-list": Wording(
        "The marks are kept in a list, so each test goes through all of them.",
        "Line {test} looks for a cell in `{name}` when that already holds {length} cells. A set finds one at once.",
    ),
    "never-turns-back": Wording(
        "A path goes on even after it can no longer lead to the answer.",
        "Whatever line {look} finds in a cell, the path goes on from there, up to a length of {length}.",
    ),
    "marked-not-searched": Wording(
        "A cell is marked as seen, and never searched.",
        "Line {mark} marks {cell} in `{name}`, but the search does not go on from it. Line {test} later turns it away.",
    ),
    "half-searched": Wording(
        "A search stops before it has been everywhere, but its marks stay.",
        "Line {ended} ends the visit to {cell} before it has looked at {other}. A later search finds the two apart.",
    ),
    "wraps-round": Wording(
        "The search goes round the edge: the end of a row is not next to the start of another.",
        "Line {sent} goes from {other} to {cell}.",
    ),
    "never-gives-back": Wording(
        "A mark outlives its path: a cell must be free again once its path is given up.",
        "Line {mark} marks {cell}. That path is given up on line {ended}, but the mark stays, "
        "and line {test} later turns another path away.",
    ),
    "reuses-cells": Wording(
        "A path uses a cell twice.", "Line {sent} enters {cell}, which is already on the path, and goes on from it."
    ),
    "answer-of-one-path": Wording(
        "An answer is kept for a cell, but it depended on the path that led there.",
        "Line {kept} keeps {value} for {cell}, after line {test} had turned {other} away as seen. "
        "That answer is used again later.",
    ),
    "depth-first": Wording(
        "Cells do not leave the queue in the order of their distance, so the first way to a cell is not the shortest.",
        "Line {line} takes {cell}, at a distance of {long}, while {other}, at {short}, still waits.",
    ),
    "long-way-first": Wording(
        "A recursion goes deep first, so the first way to a cell is not the shortest.",
        "Line {line} comes to {cell} after {long} steps, and it stays at that, though {short} would do.",
    ),
    "sources-in-turn": Wording(
        "The sources are searched in turn, but they all spread at the same time.",
        "Line {start} comes to the source at {source} after {cell} was reached in {long} steps. "
        "From that source, {short} would do.",
    ),
    "level-too-many": Wording(
        "One level too many is counted.",
        "Line {line} counts each of the {levels} levels, but the last of them reaches no new cell.",
    ),
    "other-steps": Wording(
        "The search takes a step that this problem does not allow.", "Line {sent} goes {way}, from {other} to {cell}."
    ),
    "too-few-steps": Wording("The search leaves out some of a cell's neighbours.", "Line {sent} never goes {ways}."),
    "negative-index-wraps": Wording(
        "The search goes round the edge: an index of -1 is the last row or column.",
        "Line {line} uses `{name}{index}`, which is {cell}.",
    ),
    "shared-rows": Wording(
        "The rows of a grid are one and the same list.",
        "Line {made} repeats one row, so line {line} changes a whole column of `{name}` along with {cell}.",
    ),
    "state-between-calls": Wording(
        "Something lives on from one call to the next.",
        "`{name}` is made once, on line {made}. What line {line} puts into it is still there in the next call.",
    ),
    "no-search": Wording(
        "There is no search: no queue, stack or recursion goes from a cell to all those that are joined to it.",
        "Line {line} counts at {places}, from their neighbours alone. "
        "Whether cells are joined can depend on others far away.",
    ),
    "no-return": Wording(
        "A path through a function ends with no return, which gives None.",
        "`{name}` gets past its last statement, on line {line}.",
    ),
    "returns-none": Wording("A function returns None.", "What `{name}` returns on line {line} is None."),
    "read-before-set": Wording(
        "Memory is read before it has a value, so it holds whatever was there before.",
        "Line {line} reads `{place}`. `{name}` is made on line {made}, and nothing has set that since.",
    ),
    "key-not-found": Wording(
        "A set does not know a cell again: an array, or an object without `equals` and `hashCode`, equals only itself.",
        "Line {mark} puts {cell} into `{name}`, but line {test} is then told that it is not there.",
    ),
    "copied-in-each-call": Wording(
        "A grid is passed by value, so each call copies all of it.",
        "The function on line {line} gets a copy of `{name}` {times}. With `&`, it would get the grid itself.",
    ),
    **{kind: Wording(idea, _CONFIRMED) for kind, idea in _TRAPS.items()},
    "helps": Wording(
        _NO_ONE_CHANGE,
        "A small change on line {line} puts right {mended} of {failing} small cases that fail, and breaks none.",
    ),
    "gets-further": Wording(
        _NO_ONE_CHANGE, "A small change on line {line} gets past the error, but some cases still fail."
    ),
}
# Sentences that are added to the evidence, if a finding has that fact.
_IF_KNOWN = {
    "stops_early": "A search stops as soon as it has its answer, and what it has learnt of the other cells is lost.",
    "handed_on": "Line {handed_on} gets that.",
}
_TIMES = ("never", "once", "twice", "three times", "four times", "five times", "six times", "seven times")


def idea_of(kind: str) -> str:
    return FINDINGS[kind].idea


def evidence_of(finding: Finding) -> str:
    facts = dict(finding.facts)
    if isinstance(times := facts.get("times"), int):
        is_cut = finding.sketch and finding.sketch.is_cut
        count = _TIMES[times] if times < len(_TIMES) else f"a total of {times} times"  # it may follow a line's number
        facts["times"] = "again and again" if is_cut else count
    if senders := str(facts.get("senders", "")).split():
        *others, last = senders
        facts["senders"] = f"lines {', '.join(others)} and {last}" if others else f"line {last}"
    text = FINDINGS[finding.kind].evidence.format(**facts)
    more = [words.format(**facts) for fact, words in _IF_KNOWN.items() if fact in facts]
    return " ".join([text[0].upper() + text[1:], *more])


def finding_text(finding: Finding) -> str:
    return f"{idea_of(finding.kind)} {evidence_of(finding)}"
