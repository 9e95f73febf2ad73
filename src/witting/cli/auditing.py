"""``witting audit``: fairness, repeating, resuming and stuck characters."""

from itertools import chain, repeat

from witting.cli.models import Models
from witting.cli.opening import Setup
from witting.cli.terminal import printing_aside, say, say_json
from witting.core.errors import WittingError
from witting.study.audit import audit


def audit_and_report(
    what: str,
    seed: int | None,
    setup: Setup,
    models: Models,
    *,
    seconds: float | None,
    ticks: int | None,
    trials: int | None,
    as_json: bool,
) -> bool:
    """Print an audit's report, and return whether it passed."""
    if seconds is not None and ticks is not None:
        raise WittingError("give --seconds or --ticks, not both")
    # What a plugin prints, in each of many runs, must not bury the report.
    with printing_aside():
        opened = setup.open(what, seed)
        if seconds is None and ticks is None:
            ticks = opened.ticks
        worlds = chain([opened.world], map(setup.again, repeat(opened)))
        report = audit(lambda: models.connect(next(worlds)), seconds or 0, ticks=ticks, trials=trials)
    if as_json:
        say_json(report.data())
    else:
        say(f"{opened.title}\n{report}")
    return report.ok
