"""``witting check``: what was read, and what looks unintended."""

from dataclasses import dataclass, field

from witting.bridges.learning import array_env
from witting.cli.opening import Opened, Setup
from witting.cli.plans import MOST_LISTED, draw
from witting.cli.summary import contents
from witting.cli.terminal import counted, printing_aside, say, say_json
from witting.memory.rules.doubts import self_defeating
from witting.scenario.doubts import doubts
from witting.scenario.expectations import Verdict
from witting.scenario.rules import RecallRules, is_rules


@dataclass
class _Checked:
    """``reading`` is lines that show what was read."""

    reading: list[str]
    warnings: list[str]
    expectations: list[Verdict] = field(default_factory=list)

    @property
    def failures(self) -> list[str]:
        return [each.words for each in self.expectations if not each.held]

    def __str__(self) -> str:
        warnings, failures, expected = self.warnings, self.failures, len(self.expectations)
        ending = f"Valid, with {counted(len(warnings), 'warning')}." if warnings else "Valid."
        if expected:
            ending += f" {expected - len(failures):,} of {counted(expected, 'expectation')} held."
        lines = [*self.reading, "", *(f"warning: {each}" for each in warnings[:MOST_LISTED])]
        return "\n".join([*lines, *(f"failed: {each}" for each in failures), ending])


def check_and_report(what: str, seed: int | None, setup: Setup, as_json: bool) -> bool:
    """Print what was read and found, and return whether all that the scenario expects is so."""
    with printing_aside(as_json):
        checked = _check_rules(what) if is_rules(what) else _check_world(setup.open(what, seed))
    if as_json:
        say_json({"ok": not checked.failures, **vars(checked)})
    else:
        say(str(checked))
    return not checked.failures


def _check_world(opened: Opened) -> _Checked:
    world, scenario = opened.world, opened.scenario
    warnings = doubts(world, scenario)
    if scenario and "learning" in scenario.document.data:
        # Only making the environment tries the names that it is given.
        array_env(scenario, plugins=world._engine.plugins, ticks=1, warn=warnings.append)
    reading = [opened.title, contents(world), "", *draw(world.space)]
    return _Checked(reading, warnings, scenario.check(world) if scenario else [])


def _check_rules(path: str) -> _Checked:
    rules = RecallRules.load(path)
    reading = [f"{path}: {counted(len(rules), 'recall rule')}."]
    return _Checked(reading, [cause for _, cause in self_defeating(rules)])
