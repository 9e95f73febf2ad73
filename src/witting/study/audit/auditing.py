"""An audit from end to end."""

from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any

from witting.core import checks
from witting.core.errors import unknown
from witting.core.names import Name
from witting.core.spelling import suggesting
from witting.study.audit.fairness import STARTS, WINDOW, Fairness
from witting.study.audit.repeating import Follower, Resumption
from witting.study.audit.report import Finding, Report, listed
from witting.study.audit.rig import Host, Rig
from witting.study.audit.stalling import Progress
from witting.study.audit.survey import Survey
from witting.world import World
from witting.world.world import ticks_in

#: At most this many characters are compared, besides those whose minds hold the world, and so many of those.
MOST_WATCHED, MOST_SUSPECTS = 16, 16


@suggesting
def audit(
    build: Callable[[], World],
    seconds: float | str = 30,
    *,
    ticks: int | None = None,
    host: Host | None = None,
    characters: Iterable[Name] | None = None,
    trials: int | None = None,
) -> Report:
    """Run ``build()`` many times, changing what characters have not sensed, and demand the same decisions.

    ``ticks`` replaces ``seconds``. ``host(world, intents)`` is called after each step, as your game's loop
    would be. ``characters`` are those to compare, in place of a sample. ``trials`` is the most runs with a
    lasting change, which by default suits the size of the world.
    """
    rig = Rig(build, host)
    world = rig.build()
    ticks = ticks_in(seconds, world._engine.dt) if ticks is None else checks.whole(ticks, "ticks", 0)
    trials, report = None if trials is None else checks.whole(trials, "trials", 0), Report(ticks)
    if rig.stands_in(world):
        report.notes.append(
            "This world's host moves everyone, so the audit did; pass host= to do it yourself."
        )
    with closing(Resumption()) as resumption:
        survey = Survey(rig, world, ticks, resumption)
        watched = _choose(survey, characters, report)
        fairness = Fairness(rig, survey, ticks, watched)
        repeats = _run_again(rig, survey, fairness, report)
        _resume(rig, survey, resumption, repeats, report)
    if not repeats:
        fairness.start_over()
    fairness.search(trials, {each.character for each in report.findings if each.kind == "unrepeatable"})
    report.findings[:0] = fairness.findings
    _account(survey, fairness, watched, report)
    report.runs = rig.runs
    return report


def _choose(survey: Survey, characters: Any, report: Report) -> list[Name]:
    """Whom to compare."""
    if characters is not None:
        chosen = list(dict.fromkeys(characters)) if checks.is_many(characters) else [characters]
        for name in chosen:
            if name not in survey.minds:
                raise unknown("character with a mind", name, survey.minds)
        return chosen
    suspects = survey.sample(list(survey.reached), MOST_SUSPECTS)
    others = survey.sample([name for name in survey.minds if name not in survey.reached], MOST_WATCHED)
    if len(suspects + others) < len(survey.minds):
        report.notes.append(
            f"A sample of {len(suspects + others)} of the {len(survey.minds):,} characters with minds was "
            "compared. All were checked for repeating, resuming, being stuck, and reading the world."
        )
    return suspects + others


def _run_again(rig: Rig, survey: Survey, fairness: Fairness, report: Report) -> bool:
    """The second run is the baseline for the trials. Returns whether it was the same as the first."""
    world = rig.build()
    follower = Follower(survey.trail, world, "unrepeatable")
    progress = Progress(world, survey.last_goals, report.ticks)
    fairness.watch(world)
    follower.check()
    for _ in range(report.ticks):
        fairness.before_step(world)
        intents = world.step()
        follower.check()
        progress.note()
        rig.host(world, intents)
    unrepeatable, (stuck, notes) = follower.findings(), progress.verdict()
    report.findings += unrepeatable + stuck
    report.notes += notes
    return not unrepeatable


def _resume(rig: Rig, survey: Survey, resumption: Resumption, repeats: bool, report: Report) -> None:
    if resumption.refusal:
        report.notes.append(f"Saving was skipped: {resumption.refusal}.")
    elif survey.reached:
        holders = listed(list(survey.reached))
        report.notes.append(f"Saving was skipped: no save can hold the world that {holders} closes over.")
    elif not repeats:
        report.notes.append("Saving was skipped, since the run does not repeat even without it.")
    else:
        report.findings += resumption.findings(rig, survey.trail)


def _account(survey: Survey, fairness: Fairness, watched: list[Name], report: Report) -> None:
    """Say how much was compared. Comparing nothing is not a pass."""
    report.compared = {name: len(fairness.compared[name]) for name in watched}
    faulted = {each.character for each in report.findings if each.kind in ("leak", "unrepeatable")}
    for name in watched:
        if fairness.decided(name) and not report.compared[name] and name not in faulted:
            text = f"{name!r} was compared in no tick: nothing could be changed without its sensing that."
            report.findings.append(
                Finding("untested", name, None, f"{text} Give it something that is hidden.")
            )
    if idle := [name for name in watched if not fairness.decided(name)]:
        report.notes.append(
            f"Made no decision to compare, being asleep, away or under orders: {listed(idle)}."
        )
    if len(idle) == len(watched):
        cast = listed(survey.trail.world.characters) or "nobody"
        text = f"Nothing was compared, since no mind made a decision. The characters are {cast}."
        report.findings.append(Finding("untested", None, None, text))
    if holders := [name for name in survey.reached if name not in faulted]:
        report.notes.append(f"Read from the world itself, though no leak was shown: {listed(holders)}.")
    if report.ticks > STARTS * WINDOW:
        report.notes.append(f"Lasting changes were followed in {STARTS} stretches of {WINDOW} ticks.")
