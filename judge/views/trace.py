"""A trace as a page, as JSON, and in the sentences that the terminal shares. The scripts in pages/trace/ play it."""

from typing import Any

from judge.checks.differences import as_rows
from judge.model.value_types import Cell
from judge.studies.trace import Replay, Trace
from judge.views.as_json import SCHEMA, fields_of
from judge.views.html import render
from judge.views.links import routes
from judge.views.text import clipped, inert
from judge.views.wording import trial_text

# A long file is cut down to the lines around those that the trace lights.
_CONTEXT_LINES = 40
_LONGEST_ANSWER = 120


def trace_page(replay: Replay) -> str:
    picture = replay.picture
    data = {
        "grid": picture.cells,
        "expected": as_rows(replay.expected) if replay.answers_on_picture else None,
        "start": picture.start,
        "unlettered": picture.plain,
        "places": picture.places,
        "links": routes(picture.places, picture.links),
        "badges": dict(picture.badges),
        "limit": replay.recursion_limit,
        "traces": [_packed(each, replay) for each in replay.traces],
    }
    listings = [_listing(each) for each in replay.traces]
    return render(
        "trace/page.html", replay=replay, subject=subject_of(replay), key=key_of(replay), listings=listings, data=data
    )


def subject_of(replay: Replay) -> str:
    problem = replay.problem
    names = [name for name, each in problem.teaching_inputs.items() if each == replay.input]
    if replay.fails_first:
        return inert(f"{problem.title}, on the smallest input found that {replay.fails_first} fails ({replay.label})")
    return inert(
        f"{problem.title}, on the board {names[0]} ({replay.label})"
        if names
        else f"{problem.title}, on a {replay.label} input"
    )


def key_of(replay: Replay) -> dict[Any, str]:
    """What the values mean that the input or its answer holds."""
    grids = [replay.picture.cells, *([as_rows(replay.expected)] if replay.answers_on_picture else [])]
    cells = [cell for grid in grids for row in grid for cell in row]
    return {value: meaning for value, meaning in replay.problem.key.items() if value in cells}


def quantity_texts(trace: Trace, replay: Replay) -> list[str]:
    """The kata's own quantity at each step, such as "islands reached: 2 of the input's 5"."""
    name = replay.problem.quantity.name if replay.problem.quantity else ""
    return [
        "" if figure is None else f"{name}: {figure:,}" + ("" if parts is None else f" of the input's {parts:,}")
        for figure, parts in replay.quantities(trace)
    ]


def _packed(trace: Trace, replay: Replay) -> dict[str, Any]:
    """Steps repeat the same few texts, so each is stored once and referred to by number."""
    texts: dict[str, int] = {}

    def numbered(text: str) -> int:
        return texts.setdefault(inert(text), len(texts))

    steps = []
    for step in trace.steps:
        waiting = step.waiting
        frontier = [waiting.length, *map(numbered, [waiting.name, *waiting.items])] if waiting else []
        steps.append([*step.cell, step.value, step.line, step.depth, step.call, *frontier])
    return {
        "steps": steps,
        "quantities": [*map(numbered, quantity_texts(trace, replay))],
        "calls": [[numbered(call.label), call.caller] for call in trace.calls],
        "texts": list(texts),
        "ending": inert(last_sentence(trace, replay)),
        "right": trace.right,
        "wrongCells": trace.wrong_cells,
        "wrongCell": trace.wrong_cell,
        "wrongStep": trace.wrong_step,
        "wrongText": inert(first_wrong_sentence(trace, replay)),
        "overflowStep": trace.overflow_step,
        "stop": trace.stop._asdict() if trace.stop else None,
    }


def _listing(trace: Trace) -> list[tuple[int, str]]:
    lit = [step.line for step in trace.steps] + ([trace.stop.line] if trace.stop and trace.stop.line else []) or [1]
    shown = range(min(lit) - _CONTEXT_LINES, max(lit) + _CONTEXT_LINES)
    return [(number, inert(line)[:200]) for number, line in enumerate(trace.lines, 1) if number in shown]


def _message(trace: Trace, replay: Replay) -> str:
    traced, stop, overflow_step = trace.trial, trace.stop, trace.overflow_step
    if not traced:
        return trace.cause
    if stop and stop.cause == "overflow" and not overflow_step:
        calls = f"Line {stop.line} goes" if stop.line else "It goes"
        return f"{calls} on calling without changing a cell, until the stack overflows at depth {stop.depth:,}."
    if traced.ending == "out_of_work":
        return "It had not ended when the recording was stopped."
    message = "Right on this one input." if traced.right else trial_text(traced)
    if traced.ending == "returned" and not trace.followed:
        cause = "it does not build its answer by changing cells one by one"
        if not replay.answers_on_picture:
            cause = "on this input it marks no cell, and no queue, stack or recursion goes over any"
        if not trace.is_recorded:
            cause = "its code could not be rewritten for recording, as where a macro stands for a loop"
        return f"Cannot follow this solution: {cause}. {message}"
    if traced.ending == "returned" and overflow_step:
        return f"{message} On Python's own stack, though, it overflows at step {overflow_step:,}."
    return message


def last_sentence(trace: Trace, replay: Replay) -> str:
    """A trace's message with its answer, unless that is drawn, or is a single value that the message has given."""
    if replay.answers_on_picture or not trace.returned or not (trace.right or isinstance(trace.answer, list)):
        return _message(trace, replay)
    answer, expected = (clipped(repr(each), _LONGEST_ANSWER) for each in (trace.answer, replay.expected))
    ending = "." if trace.right else f", and the right one is {expected}."
    return f"{_message(trace, replay)} Its answer is {answer}{ending}"


def first_wrong_sentence(trace: Trace, replay: Replay) -> str:
    if not trace.wrong_cell:
        return ""
    r, c = trace.wrong_cell
    value, expected = (clipped(repr(as_rows(each)[r][c]), 20) for each in (trace.answer, replay.expected))
    place = f"node {c}" if replay.picture.places else f"cell ({r}, {c})"
    if any(step.cell == (r, c) for step in trace.steps):
        return f"First wrong: {place} becomes {value} at step {trace.wrong_step:,}, but should be {expected}."
    return f"First wrong: {place} is never changed, but should be {expected}."


def replay_json(replay: Replay) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "problem": replay.problem.name,
        "input": replay.input,
        "expected": replay.expected,
        "traces": [_trace_json(each, replay) for each in replay.traces],
    }


def _trace_json(trace: Trace, replay: Replay) -> dict[str, Any]:
    def place(cell: Cell) -> Cell | int:
        return cell[1] if replay.picture.places else cell

    return {
        "name": trace.name,
        "message": _message(trace, replay),
        "followed": trace.followed,
        "right": trace.right,
        "first_wrong": {"cell": place(trace.wrong_cell), "step": trace.wrong_step} if trace.wrong_cell else None,
        "overflow_step": trace.overflow_step,
        "answer": trace.answer,
        "stop": fields_of(trace.stop, "cause", "line", "depth") if trace.stop else None,
        "steps": [
            {"cell": place(step.cell), **fields_of(step, "value", "depth", "frontier", "line")} for step in trace.steps
        ],
    }
