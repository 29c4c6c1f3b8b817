"""A replay in the terminal: an animation, and a grid that numbers the order."""

import textwrap
import time
from collections.abc import Iterator

from rich.columns import Columns
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from judge.checks.differences import is_grid
from judge.studies.trace import Replay, Trace
from judge.views.terminal import around
from judge.views.text import clipped, counted, inert
from judge.views.trace import first_wrong_sentence, key_of, last_sentence, quantity_texts, subject_of

_FRAMES_PER_SECOND = 20
_LONGEST_SECONDS = 8
_CAPTION_WIDTH = 24


def animate(console: Console, replay: Replay) -> None:
    last = max(len(trace.steps) for trace in replay.traces)
    stride = 1 + last // (_FRAMES_PER_SECOND * _LONGEST_SECONDS)
    with Live(console=console, auto_refresh=False, transient=True, vertical_overflow="crop") as live:
        for clock in [*range(1, last, stride), last]:
            frames = [_frame(replay, each, clock, console) for each in replay.traces if each.followed]
            live.update(Columns(frames, padding=(0, 3)), refresh=True)
            time.sleep(1 / _FRAMES_PER_SECOND)


def print_order(console: Console, replay: Replay, with_grids: bool) -> None:
    console.print(Text(subject_of(replay), "bold"), end="\n\n")
    if with_grids and not replay.picture.places:
        console.print(Text("\n").join(_input(replay)), soft_wrap=True, end="\n\n")
    for trace in replay.traces:
        console.print(Text(inert(trace.name), "bold"))
        if trace.followed and with_grids:
            console.print(Text("\n").join([*_order(replay, trace), *_answer(replay, trace)]), soft_wrap=True)
        if trace.followed:
            console.print(Text(_totals(trace, replay)))
        console.print(Text(inert(first_wrong_sentence(trace, replay) or last_sentence(trace, replay))), end="\n\n")
    if with_grids and not replay.picture.places and any(trace.followed for trace in replay.traces):
        console.print(
            Text("Each number in the grid under a name is the step at which that cell was last marked or changed.")
        )


def _frame(replay: Replay, trace: Trace, clock: int, console: Console) -> Group:
    steps = trace.steps[:clock]
    shown = {step.cell: step.value for step in steps}
    now = steps[-1] if steps else None
    # Two characters to a cell where that fits. A board that is still too large is followed by a window.
    room = max(console.width // len(replay.traces) - 3, _CAPTION_WIDTH)
    gap = " " if 2 * len(replay.picture.cells[0]) <= room else ""
    r_now, c_now = now.cell if now else replay.picture.start or (0, 0)
    rows = around(r_now, len(replay.picture.cells), max(4, console.height - 5))
    cols = around(c_now, len(replay.picture.cells[0]), room)

    cropped = len(rows) * len(cols) < sum(map(len, replay.picture.cells))
    board = Text(no_wrap=True)
    for r in rows:
        for c in cols:
            style = "reverse bold" if (r, c) == (r_now, c_now) else "bold cyan" if (r, c) in shown else "dim"
            given = replay.picture.cells[r][c]
            board.append(_mark(shown.get((r, c), given), given), style).append(gap)
        board.append("\n" if r != rows[-1] else "")
    frontier = "-" if not now or now.frontier is None else f"{now.frontier:,}"
    alarm = " OVERFLOW" if trace.overflow_step and clock >= trace.overflow_step else ""
    if trace.stop and clock >= len(trace.steps):
        alarm = f", then {trace.stop.cause.upper()}"
    return Group(
        Text(clipped(inert(trace.name), room - 7) + (" (part)" if cropped else ""), "bold"),
        Text.assemble(f"step {len(steps):,}", (alarm, "bold red")),
        Text(f"depth {now.depth if now else 0:,}  frontier {frontier}".ljust(_CAPTION_WIDTH)),
        board,
    )


def _mark(value: object, given: object) -> str:
    if isinstance(value, bool):
        return "#" if value else _mark(given, None)
    return inert(str(value))[:1].strip() or " "


def _input(replay: Replay) -> Iterator[Text]:
    yield from _grid([[inert(str(each)) for each in row] for row in replay.picture.cells])
    key = "; ".join(f"{value}: {meaning}" for value, meaning in key_of(replay).items())
    yield from map(Text, textwrap.wrap(inert(key), 80))


def _grid(rows: list[list[str]]) -> Iterator[Text]:
    width, margin = max((len(each) for row in rows for each in row), default=0), len(str(len(rows) - 1))
    for r, row in enumerate(rows):
        yield Text.assemble((f"{r:>{margin}} |", "dim"), "".join(f" {each:>{width}}" for each in row))


def _order(replay: Replay, trace: Trace) -> Iterator[Text]:
    if replay.picture.places:
        lines = ["Nodes in order: " + ", ".join(str(step.cell[1]) for step in trace.steps)]
        lines += [f"Node {node}: {badge}." for node, badge in replay.picture.badges]
        yield from (Text(inert(piece)) for line in lines for piece in textwrap.wrap(line, 80))
        return
    order = {step.cell: number for number, step in enumerate(trace.steps, 1)}
    cells = replay.picture.cells
    width, margin = 1 + len(str(max(len(trace.steps), len(cells[0]) - 1))), len(str(len(cells) - 1))
    yield Text(" " * (margin + 2) + "".join(f"{c:>{width}} " for c in range(len(cells[0]))), "dim")
    yield Text(" " * (margin + 1) + "+" + "-" * (width + 1) * len(cells[0]), "dim")
    for r, row in enumerate(cells):
        line = Text.assemble((f"{r:>{margin}} |", "dim"))
        for c, value in enumerate(row):
            # A digit that was already on the board must not pass for a step.
            text = inert(str(order.get((r, c), "." if str(value).isdigit() else value)))
            if (r, c) == trace.wrong_cell:
                line.append(f"{text}!".rjust(width + 1), "bold red")
            else:
                line.append(f" {text:>{width - 1}} ", "" if (r, c) in order else "dim")
        line.rstrip()
        yield line


def _answer(replay: Replay, trace: Trace) -> Iterator[Text]:
    """A value of another type than the right one is written as Python would, so that 1 does not pass for '1'."""
    if not replay.answers_on_picture or not trace.returned:
        return
    if replay.picture.places:
        yield from map(Text, textwrap.wrap(inert(f"Its answer: {trace.answer!r}"), 80))
        return
    if is_grid(trace.answer):
        is_mixed = {type(each) for row in trace.answer for each in row} != {type(replay.expected[0][0])}
        rows = [[clipped(inert(repr(each) if is_mixed else str(each)), 12) for each in row] for row in trace.answer]
        yield from (Text("Its answer:"), *_grid(rows))


def _totals(trace: Trace, replay: Replay) -> str:
    depth = max([trace.depth, *(step.deepest for step in trace.steps)])
    parts = [counted(len(trace.steps), "step"), f"greatest depth {depth:,}"]
    if trace.longest_frontier is not None:
        parts.append(f"longest frontier {trace.longest_frontier:,}")
    lines = ["; ".join(parts) + "."]
    figures = [figure or 0 for figure, _ in replay.quantities(trace)]
    if any(figures) and (quantity := replay.problem.quantity):
        greatest = quantity_texts(trace, replay)[figures.index(max(figures))]
        lines.append(f"By the judge's own count, {greatest}{'' if quantity.is_counted else ' at most'}.")
    return inert("\n".join(lines))
