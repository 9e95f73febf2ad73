"""Writing to the terminal. What users wrote is shown as text, never as markup or control codes."""

import logging
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TextIO

#: The exit status of a command stopped by Ctrl-C.
INTERRUPTED = 130

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
#: A run that ends sooner than this, in seconds, never shows a progress bar.
_PATIENCE = 0.5


def say(text: str = "", stream: TextIO | None = None) -> None:
    """Print text, spelling out control codes and whatever the stream cannot encode."""
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    text = _CONTROL.sub(lambda code: f"\\x{ord(code[0]):02x}", text)
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class LogToTerminal(logging.Handler):
    """Logs to whatever standard error is just then, so that a progress bar can make room."""

    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage(), sys.stderr)


@contextmanager
def progress(total: int) -> Iterator[Callable[[int], None]]:
    """Give a function to call with the ticks done. A long run on a terminal gets a bar on standard error."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = "tick", MofNCompleteColumn(), BarColumn(), TimeRemainingColumn(compact=True), "left"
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
