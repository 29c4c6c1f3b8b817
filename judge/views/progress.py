"""A progress bar on standard error. It leaves nothing behind in a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from judge.views.text import inert


@contextmanager
def progress_bar(in_logs: bool = False) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that takes the share that is done, and what was done last.

    Without a terminal there is no bar: `in_logs` asks for a line at each tenth instead.
    """
    console = Console(stderr=True)
    if not console.is_terminal:
        tenths = {0}

        def log(done: float, what: str) -> None:
            if in_logs and int(done * 10) not in tenths:
                tenths.add(int(done * 10))
                console.out(inert(what), highlight=False)

        yield log
        return
    columns = (BarColumn(30), TaskProgressColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=console, transient=True) as progress:
        task = progress.add_task("starting", total=1)
        yield lambda done, what: progress.update(task, completed=done, description=inert(what))
