"""A progress bar on standard error. It shows in a terminal only, and leaves nothing behind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from judge.views.text import inert


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """Gives a function that takes the share that is done, and what was done last."""
    console = Console(stderr=True)
    columns = (BarColumn(30), TaskProgressColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("starting", total=1)
        yield lambda done, what: progress.update(task, completed=done, description=inert(what))
