"""A progress bar, for those who are watching."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

#: A job that ends sooner than this, in seconds, never shows a bar.
_PATIENCE = 0.5


@contextmanager
def progress(total: int, noun: str) -> Iterator[Callable[[int], None]]:
    """Give a function to call with the number done. A long job on a terminal gets a bar on stderr."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = noun, MofNCompleteColumn(), BarColumn(), TimeRemainingColumn(compact=True), "left"
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    )
    task, due = bar.add_task("", total=total), monotonic() + _PATIENCE

    def show(done: int) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + 0.1
            bar.update(task, completed=done)
            bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
