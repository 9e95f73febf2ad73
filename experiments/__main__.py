"""``python -m experiments NAME``: print a scenario's findings, and exit with 1 if one fails."""

import argparse
import sys
from collections.abc import Sequence

from experiments.harness import SEEDS, experiments_of, scenarios, table


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="experiments", description="Run one scenario's experiments.")
    parser.add_argument("name", choices=scenarios())
    parser.add_argument("--first-seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument("--seeds", type=int, default=SEEDS, metavar="N", help=f"default: {SEEDS}")
    options = parser.parse_args(arguments)
    if options.first_seed < 0 or options.seeds < 1:
        parser.error("--first-seed must be at least 0, and --seeds at least 1")
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    findings = [experiment(seeds) for experiment in experiments_of(options.name)]
    print(f"{options.name}, seeds {seeds[0]} to {seeds[-1]}\n\n{table(findings)}")
    return 0 if all(finding.passed for finding in findings) else 1


if __name__ == "__main__":
    sys.exit(main())
