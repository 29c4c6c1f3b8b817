"""A replay in the terminal: an animation, and a grid that numbers the order."""

import textwrap
import time
from collections.abc import Iterator

from rich.columns import Columns
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from judge.studies.trace import Replay, Trace
from judge.views.grids import around
from judge.views.text import clipped, inert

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
    for trace in replay.traces:
        console.print(Text(inert(trace.name), "bold"))
        if trace.followed and with_grids:
            console.print(Text("\n").join(_order(replay, trace)), soft_wrap=True)
        if trace.followed:
            console.print(Text(_totals(replay, trace)))
        console.print(Text(inert(trace.message)), end="\n\n")
    if with_grids and not replay.picture.places and any(trace.followed for trace in replay.traces):
        console.print(Text("Each number is the step at which that cell last changed."))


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
            board.append(_mark(shown.get((r, c), replay.picture.cells[r][c])), style).append(gap)
        board.append("\n" if r != rows[-1] else "")
    frontier = "-" if not now or now.frontier is None else f"{now.frontier:,}"
    alarm = " OVERFLOW" if trace.overflow_step and clock >= trace.overflow_step else ""
    return Group(
        Text(clipped(inert(trace.name), room - 7) + (" (part)" if cropped else ""), "bold"),
        Text.assemble(f"step {len(steps):,}", (alarm, "bold red")),
        Text(f"depth {now.depth if now else 0:,}  frontier {frontier}".ljust(_CAPTION_WIDTH)),
        board,
    )


def _mark(value: object) -> str:
    return "#" if value is True else inert(str(value))[:1].strip() or " "


def _order(replay: Replay, trace: Trace) -> Iterator[Text]:
    order = {step.cell: number for number, step in enumerate(trace.steps, 1)}
    width = len(str(len(trace.steps)))
    if replay.picture.places:
        yield from map(
            Text, textwrap.wrap("Nodes in order: " + ", ".join(str(step.cell[1]) for step in trace.steps), 80)
        )
        return
    for r, row in enumerate(replay.picture.cells):
        line = Text()
        for c, value in enumerate(row):
            # A digit that was already on the board must not pass for a step.
            text = str(order.get((r, c), "." if str(value).isdigit() else value)).rjust(width)
            wrong = (r, c) == trace.wrong_cell
            line.append(f"{'!' if wrong else ' '}{text}", "bold red" if wrong else "" if (r, c) in order else "dim")
        yield line


def _totals(replay: Replay, trace: Trace) -> str:
    parts = [f"{len(trace.steps):,} steps", f"greatest depth {max((step.depth for step in trace.steps), default=0):,}"]
    if lengths := [step.frontier for step in trace.steps if step.frontier is not None]:
        parts.append(f"longest frontier {max(lengths):,}")
    if trace.wrong_cell:
        parts.append(f"first wrong cell {trace.wrong_cell[1] if replay.picture.places else trace.wrong_cell}")
    return "; ".join(parts) + "."
