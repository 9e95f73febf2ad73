"""The ``witting`` command."""

import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from traceback import extract_tb

from witting.cli.commands import app
from witting.cli.terminal import LogToTerminal, say
from witting.core.errors import UserCodeError, WittingError

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    logger, handler = logging.getLogger("witting"), LogToTerminal()
    logger.addHandler(handler)
    try:
        app(arguments, prog_name="witting")
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        say(f"error: {stop.code}{_origin(stop)}", sys.stderr)
        return BAD_INPUT
    except WittingError as error:
        cause = error.__cause__ if isinstance(error, UserCodeError) else None
        say(f"error: {error}{_origin(cause)}", sys.stderr)
        return BAD_INPUT
    except MemoryError:
        say("error: this world does not fit in memory; try fewer characters, or smaller memories", sys.stderr)
        return BAD_INPUT
    finally:
        logger.removeHandler(handler)
    return 0


def _origin(cause: BaseException | None) -> str:
    """The last line of the user's own code that an exception passed through."""
    ours = f"{Path(__file__).parents[1]}{os.sep}", "<frozen"
    frames = extract_tb(cause.__traceback__ if cause else None)
    theirs = [f for f in frames if not f.filename.startswith(ours) and "site-packages" not in f.filename]
    return f"\n  at {theirs[-1].filename}, line {theirs[-1].lineno}: {theirs[-1].line}" if theirs else ""
