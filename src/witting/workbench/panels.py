"""What the side panels show. Each function here feeds the module of its name in ``static/panels``."""

from collections.abc import Callable
from itertools import groupby, islice
from typing import Any

import numpy as np

from witting.core.names import DOOR
from witting.workbench.beliefs import is_layout, is_sound, mistake, shown, where
from witting.workbench.chronicle import MOST_FOLLOWED, SKIPPED, YOURS, Sample, up_to
from witting.workbench.form import form_of
from witting.workbench.look import Look
from witting.workbench.run import Run

PANELS: dict[str, Callable[[Look], Any]] = {}
#: The kinds of event that the log hides at first, and that the timeline never marks.
ROUTINE = ("lost", "outcome", "awareness")
_MOST_ROWS, _MOST_POINTS, _MOST_SUBJECTS = 150, 120, 80


def panel(function: Callable[[Look], Any]) -> Callable[[Look], Any]:
    """Register a function that gives JSON values. It is called only for tabs that have its panel open."""
    PANELS[function.__name__] = function
    return function


@panel
def mind(look: Look) -> Any:
    me = look.character
    if me is None:
        return None
    subjects = [(subject, list(facts)) for subject, facts in groupby(look.facts, lambda fact: fact.subject)]
    subjects.sort(key=lambda pair: _rank(look, pair[0]))
    return {
        "why": look.world.why(me.name).lines,
        "perceived": sorted(me.perceived, key=lambda name: _rank(look, name))[:_MOST_SUBJECTS],
        "noticing": [
            [name, level]
            for name, level in me.awareness.items()
            if name in look.cast.characters and level < 1
        ][:8],
        "heard": [f"{each.speaker} speaking" if each.speaker else each.kind for each in me.heard[:8]],
        "feels": {name: level for name in ("danger", "warmth") if (level := round(getattr(me, name), 2))},
        "body": me.body,
        "more": max(len(subjects) - _MOST_SUBJECTS, 0),
        "facts": [
            _fact_row(look, fact)
            for _, facts in subjects[:_MOST_SUBJECTS]
            for fact in facts
            if not _is_fixed(look, fact)
        ],
    }


def _rank(look: Look, name: Any) -> tuple[bool, ...]:
    """The player comes first, then characters, and doors last."""
    return name != look.cast.player, name not in look.cast.characters, str(name).startswith(DOOR)


def _is_fixed(look: Look, fact: Any) -> bool:
    """Where a door or a place is goes without saying."""
    return bool(fact.predicate == "location" and is_layout(look, fact.subject))


def _fact_row(look: Look, fact: Any) -> dict[str, Any]:
    if fact.predicate == "location":
        verb = "near" if is_sound(fact) else "at" if fact.gone_at is None else "gone from"
        claim = f"{verb} {where(fact.value)}" if fact.inside is None else f"in {fact.inside}"
    else:
        claim = f"{fact.predicate.replace('_', ' ')}: {shown(fact.value)}"
    return {
        "subject": fact.subject,
        "predicate": fact.predicate,
        "claim": claim,
        "confidence": round(fact.confidence, 2),
        "age": round(look.world.time - fact.observed_at, 1),
        "provenance": fact.provenance,
        "truth": mistake(look, fact),
    }


@panel
def events(look: Look) -> Any:
    chronicle, words = look.run.chronicle, look.view.search.casefold().split()
    hidden = ROUTINE if look.view.hidden is None else look.view.hidden
    with look.run.reading():
        counts = dict(chronicle.counts)
        kinds = [kind for kind in counts if kind not in hidden]
        entries = chronicle.latest(look.world.ticks, kinds, None if words else _MOST_ROWS)
    matching = (entry for entry in entries if all(word in entry.text.casefold() for word in words))
    return {
        "counts": counts,
        "hidden": hidden,
        "rows": [entry._asdict() for entry in islice(matching, _MOST_ROWS)],
        "limit": MOST_FOLLOWED if "noticed" not in chronicle.kinds else None,
    }


@panel
def measures(look: Look) -> Any:
    """Each measure up to the moment shown, beside another run's at the same times."""
    run, against = look.run, look.view.against
    other = run.baseline if against is None else next((r for r in look.bench.runs if r.id == against), None)
    other = None if other is run else other
    samples = up_to(_samples(run), look.world.ticks)
    ours, theirs = {each.time: each.measures for each in samples}, _beside(samples, _samples(other))
    shared = list(theirs)
    times = [*shared, *(time for time in ours if not shared or not shared[0] <= time <= shared[-1])]
    times = sorted({*sorted(times)[:: -(len(times) // _MOST_POINTS + 1)], *shared[-1:]})
    names = dict.fromkeys(name for each in (ours, theirs) if each for name in each[max(each)])
    for kind in (YOURS, SKIPPED):
        names.pop(f"{kind}_events", None)
    return {
        "times": times,
        "against": other and other.id,
        "compared_at": shared[-1] if shared else None,
        "parted_at": next(
            (t for t in shared if any(ours[t].get(n) != theirs[t].get(n) for n in names)), None
        ),
        "series": [
            {
                "name": name,
                "ours": [ours[time].get(name, 0) for time in times],
                "theirs": [theirs[time].get(name, 0) if time in theirs else None for time in times],
            }
            for name in names
        ],
    }


def _samples(run: Run | None) -> list[Sample]:
    if run is None:
        return []
    with run.reading():
        return list(run.chronicle.samples)


def _beside(ours: list[Sample], theirs: list[Sample]) -> dict[float, dict[str, float]]:
    """Their measures, by the times of ours. With ticks of another length, the nearest in time stand in."""
    if not (ours and theirs):
        return {}
    our_times, their_times = (np.array([each.time for each in run]) for run in (ours, theirs))
    gaps = [times[-1] - times[-2] for times in (our_times, their_times) if len(times) > 1]
    reach = min(gaps) / 2 if len(gaps) == 2 else 0
    apart = np.abs(our_times[:, None] - their_times)
    return {
        ours[row].time: theirs[column].measures
        for row, column in enumerate(apart.argmin(axis=1).tolist())
        if apart[row, column] <= reach
    }


@panel
def world(look: Look) -> Any:
    scenario = look.run.scenario
    return {
        "description": scenario and scenario.description,
        "systems": dict(look.world.systems),
        "reading": look.space.features.reading if look.space.dims else [],
    }


@panel
def settings(look: Look) -> Any:
    return look.run.scenario and form_of(look.run.scenario)
