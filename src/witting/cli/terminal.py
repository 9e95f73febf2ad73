"""Writing to the terminal. What users wrote is shown as text, never as markup or control codes."""

import json
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from typing import Any, TextIO

from witting.explain.words import as_json

#: The exit status of a command stopped by Ctrl-C.
INTERRUPTED = 130

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "", stream: TextIO | None = None) -> None:
    """Print text, spelling out control codes and whatever the stream cannot encode."""
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    text = _CONTROL.sub(lambda code: f"\\x{ord(code[0]):02x}", text)
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def say_json(data: Any) -> None:
    """Print strict JSON, in which a number that is not finite is null."""
    say(json.dumps(as_json(data)))


def printing_aside(wanted: bool = True) -> AbstractContextManager[object]:
    """Send what users' code prints to standard error, so that standard output holds only the result."""
    return _output_to_error() if wanted else nullcontext()


@contextmanager
def _output_to_error() -> Iterator[None]:
    """The descriptor too, since a program that a plugin starts writes straight to that."""
    sys.stdout.flush()
    output = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(output, 1)
        os.close(output)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class LogToTerminal(logging.Handler):
    """Logs to whatever standard error is just then, so that a progress bar can make room."""

    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage(), sys.stderr)
