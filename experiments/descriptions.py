"""How often ``describe_object`` gets all nine properties of a description right."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import witting as w
from experiments.harness import Finding
from witting.scenario.describing.lexicon import PROPERTIES

DATA = Path(__file__).parent / "data"


class Case(NamedTuple):
    text: str
    has: set[str]
    lacks: set[str]


def cases(name: str) -> list[Case]:
    """Model-labelled. A property must be absent unless it is listed, or could go ``either`` way."""
    with (DATA / f"objects_{name}.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    listed = [(row["text"], set(row["has"].split()) - {"-"}, set(row["either"].split())) for row in rows]
    return [Case(text, has, set(PROPERTIES) - has - either) for text, has, either in listed]


def properties(truth: dict) -> set[str]:
    given, can = truth["emissions"], truth["affordances"]
    harm = min(changes.get("health", 0) for changes in truth["effects"].values())
    found = {name: can[name] for name in ("edible", "drinkable", "shelter")} | {"social": can["social_like"]}
    channels = {"hot": "heat", "cold": "cold", "light": "light", "loud": "sound"}
    found |= {name: given[channel] >= 0.3 for name, channel in channels.items()}
    found["dangerous"] = given["danger_smell"] >= 0.3 or harm <= -0.05
    return {name for name, holds in found.items() if holds}


def is_right(case: Case, **keywords) -> bool:
    found = properties(w.describe_object(case.text, **keywords))
    return case.has <= found and not case.lacks & found


def _finding(name: str, claim: str) -> Finding:
    unseen = cases(name)
    helped, alone = (sum(is_right(case, embeddings=each) for case in unseen) for each in (True, False))
    measured = f"{helped} of {len(unseen)}, by {w.describe_object('stone').reader}"
    return Finding(claim, measured, f"{alone} by the lexicon alone", "3 in 4", helped >= 0.75 * len(unseen))


def held_out(seeds: Sequence[int]) -> Finding:
    """Never tune on this set, or on the next: objects_tuning.tsv is for that."""
    return _finding("held_out", "Descriptions set aside before the lexicon was written are wholly right")


def fresh(seeds: Sequence[int]) -> Finding:
    return _finding("fresh", "Harder ones, written after it was finished, are wholly right")


EXPERIMENTS = [held_out, fresh]
