"""What an audit found."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from witting.core.names import Name

CAVEAT = "This is a test and not a proof: it tried some changes, in one run of this world."
_MOST_NAMED = 12


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault. ``things`` are the names that leaked, and ``text`` says it all in plain words."""

    kind: Literal["leak", "unrepeatable", "unresumable", "stuck", "untested"]
    character: Name | None
    tick: int | None
    text: str
    things: tuple[Name, ...] = ()

    def __str__(self) -> str:
        return self.text


@dataclass(slots=True, repr=False)
class Report:
    """An audit's result. It is true if it is ``ok``, and prints as plain words."""

    #: The length of the run, and how many times it was built and run, in whole or in part.
    ticks: int
    runs: int = 0
    findings: list[Finding] = field(default_factory=list)
    #: By character: the ticks in which it had the same inputs while something that it did not sense differed.
    compared: dict[Name, int] = field(default_factory=dict)
    #: What was skipped or sampled, and what is doubtful but no fault.
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.findings

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        count = len(self.findings)
        verdict = f"failed, with {count:,} finding{'s' * (count > 1)}" if count else "passed"
        lines = [f"The audit {verdict}. Ticks: {self.ticks:,}. Runs: {self.runs:,}."]
        lines += [f"  {finding.kind}: {finding}" for finding in self.findings]
        if self.compared:
            counts = ", ".join(f"{name} {ticks:,}" for name, ticks in self.compared.items())
            lines.append(f"Ticks compared: {counts}.")
        return "\n".join([*lines, *(f"Note: {note}" for note in self.notes), CAVEAT])

    __repr__ = __str__

    def data(self) -> dict[str, Any]:
        """The same, as JSON values."""
        return {"ok": self.ok, **asdict(self), "caveat": CAVEAT}


def listed(names: list[Name]) -> str:
    """Some names, in a sentence."""
    more = len(names) - _MOST_NAMED
    return ", ".join(map(repr, names[:_MOST_NAMED])) + (f" and {more:,} more" if more > 0 else "")
