"""What every scenario's experiments share. A module lists its own in ``EXPERIMENTS``."""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

SEEDS = 50


class Finding(NamedTuple):
    """A claim, what was measured with and without its cause, and whether that meets the bar."""

    claim: str
    measured: str
    control: str
    bar: str
    passed: bool


#: Runs both arms on each of the seeds.
Experiment: TypeAlias = Callable[[Sequence[int]], Finding]


def scenarios() -> list[str]:
    """The names of the modules that hold experiments."""
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    return sorted({module.name for module in modules} - {"__main__", "harness", "chases"})


def experiments_of(scenario: str) -> Sequence[Experiment]:
    found: Sequence[Experiment] = importlib.import_module(f"{__package__}.{scenario}").EXPERIMENTS
    return found


def table(findings: Sequence[Finding]) -> str:
    """The findings in Markdown, with the columns aligned."""
    rows = [("Claim", "Measured", "Control", "Bar", "Result")]
    rows += [(*finding[:4], "pass" if finding.passed else "FAIL") for finding in findings]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [[*map(str.ljust, row, widths)] for row in rows]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
