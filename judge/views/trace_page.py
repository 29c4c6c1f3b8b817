"""A replay as one page for a lecture. The playing is done by pages/trace.js."""

from typing import Any

from judge.studies.trace import Replay, Trace
from judge.views.html import render
from judge.views.text import inert

# A long file is cut down to the lines around those that the trace lights.
_CONTEXT_LINES = 40


def trace_page(replay: Replay) -> str:
    picture = replay.picture
    data = {
        "grid": picture.cells,
        "start": picture.start,
        "unlettered": [*picture.plain, True],
        "places": picture.places,
        "links": picture.links,
        "limit": replay.recursion_limit,
        "traces": [_packed(each) for each in replay.traces],
    }
    return render("trace.html", replay=replay, listings=[_listing(each) for each in replay.traces], data=data)


def _packed(trace: Trace) -> dict[str, Any]:
    """Steps repeat the same few texts, so each is stored once and referred to by number."""
    texts: dict[str, int] = {}

    def numbered(some: tuple[str, ...]) -> list[int]:
        return [texts.setdefault(text, len(texts)) for text in some]

    has_frontier = any(step.frontier is not None for step in trace.steps)
    steps = []
    for step in trace.steps:
        beside = numbered(step.pending if has_frontier else step.calls)
        steps.append([*step.cell, step.value, step.line, step.depth, step.frontier or 0, *beside])
    return {
        "steps": steps,
        "texts": list(texts),
        "hasFrontier": has_frontier,
        "wrongCell": trace.wrong_cell,
        "wrongStep": trace.wrong_step,
        "overflowStep": trace.overflow_step,
    }


def _listing(trace: Trace) -> list[tuple[int, str]]:
    lit = [step.line for step in trace.steps] or [1]
    shown = range(min(lit) - _CONTEXT_LINES, max(lit) + _CONTEXT_LINES)
    return [(number, inert(line)[:200]) for number, line in enumerate(trace.lines, 1) if number in shown]
