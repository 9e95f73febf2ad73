"""``witting check`` on a file of recall rules."""

from witting.cli.terminal import counted, say
from witting.memory.rules.doubts import self_defeating
from witting.scenario.rules import RecallRules

_MOST_LISTED = 40


def report_rules(path: str) -> None:
    rules = RecallRules.load(path)
    warnings = [cause for _, cause in self_defeating(rules)]
    say(f"{path}: {counted(len(rules), 'recall rule')}.")
    for warning in warnings[:_MOST_LISTED]:
        say(f"warning: {warning}")
    say(f"Valid, with {counted(len(warnings), 'warning')}." if warnings else "Valid.")
