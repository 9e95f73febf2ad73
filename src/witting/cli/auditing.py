"""``witting audit``: fairness, repeating, resuming and stuck characters."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout

from witting.cli.models import Models
from witting.cli.opening import Opened
from witting.cli.terminal import say
from witting.core.errors import WittingError
from witting.study.audit import audit

#: The exit status of an audit with findings.
FOUND_FAULTS = 1


def audit_and_report(
    reopen: Callable[[], Opened],
    models: Models,
    seconds: float | None,
    ticks: int | None,
    trials: int | None,
    as_json: bool,
) -> bool:
    """Print an audit's report, and return whether it passed. Each run opens the files anew, plugins too."""
    if seconds is not None and ticks is not None:
        raise WittingError("give --seconds or --ticks, not both")
    # What a plugin prints, in each of many runs, must not bury the report.
    with redirect_stdout(sys.stderr):
        opened = reopen()
        if seconds is None and ticks is None:
            ticks = opened.ticks
        report = audit(lambda: models.connect(reopen().world), seconds or 0, ticks=ticks, trials=trials)
    say(json.dumps(report.data()) if as_json else f"{opened.title}\n{report}")
    return report.ok
