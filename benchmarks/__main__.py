"""``python -m benchmarks [NAME ...] [--quick]`` prints a table, and exits with 1 if a target is missed."""

import argparse
import importlib
import pkgutil
import sys

import benchmarks
from benchmarks.timing import Row


def shown(amount: float, unit: str) -> str:
    if unit == "s":
        scale, unit = next(
            pair for pair in ((1, "s"), (1e3, "ms"), (1e6, "µs")) if amount * pair[0] >= 1 or pair[0] == 1e6
        )
        amount *= scale
    return f"{amount:.3g} {unit}"


def main() -> int:
    names = sorted(
        {module.name for module in pkgutil.iter_modules(benchmarks.__path__)} - {"__main__", "timing"}
    )
    parser = argparse.ArgumentParser(prog="scripts/benchmarks", description=benchmarks.__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"any of {', '.join(names)}; all but endurance by default"
    )
    parser.add_argument("--quick", action="store_true", help="fewer maps and rounds")
    options = parser.parse_args()
    for name in set(options.names) - set(names):
        parser.error(f"there is no benchmark called {name}; choose from {', '.join(names)}")
    print("| Work | Witting | Peer | Its figure | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    missed = 0
    for name in options.names or [name for name in names if name != "endurance"]:
        for row in (
            Row(*each) for each in importlib.import_module(f"benchmarks.{name}").measure(options.quick)
        ):
            ratio = row.theirs / row.ours
            missed += ratio < row.target
            cells = (
                row.work,
                shown(row.ours, row.unit),
                row.peer,
                shown(row.theirs, row.unit),
                f"{ratio:.3g}x",
            )
            print(
                "|",
                " | ".join(cells),
                f"| {row.target:.2g}x{', missed' * (ratio < row.target)} |",
                flush=True,
            )
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
