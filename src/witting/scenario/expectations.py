"""``expect``: what should be so at set times. A check is data, and is never evaluated as code."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from witting.core.errors import WittingError, brief, unknown
from witting.core.names import SOUND
from witting.core.settings import Distance, Number, Seconds, Settings
from witting.explain import words
from witting.scenario.document import Document, Keys
from witting.scenario.points import with_points
from witting.scenario.shapes import mapping
from witting.world.handles import Entity
from witting.world.metrics import unlisted
from witting.world.planning import added_by, planned
from witting.world.world import World

Names = str | int | list[str | int]
Beliefs = Names | dict[str | int, dict[str, Any]]
_ABOUT_SOMEONE = ("knows", "does_not_know", "perceives", "does_not_perceive", "at")


class Expectation(Settings):
    """Something that ``witting check`` runs the scenario to test: about ``who``, or about a ``metric``."""

    time: Seconds | None = None
    """When it should hold. By default, once the scenario's ticks have run."""
    who: str | int | None = None
    """The character or thing that it is about."""
    knows: Beliefs | None = None
    """Subjects of which it holds some fact, or {subject: {predicate: value}}. A null value is any."""
    does_not_know: Beliefs | None = None
    """As knows, but none may be held."""
    perceives: Names | None = None
    """What it sensed in the last step."""
    does_not_perceive: Names | None = None
    """What it did not sense in the last step."""
    at: Any = None
    """Where it truly is: a position, a point's name, a place, or what it is inside."""
    within: Distance | None = None
    """How far off a position, true or believed, may be. By default it must be in the same cell or room."""
    metric: str | None = None
    """One of the world's metrics."""
    at_least: Number | None = None
    """The metric's lowest allowed value."""
    at_most: Number | None = None
    """The metric's highest allowed value."""


class Verdict(NamedTuple):
    """Whether one expectation held, and plain words with its file and line."""

    held: bool
    words: str


def read_expectations(document: Document) -> list[tuple[Keys, Expectation]]:
    """The expectations as written, with their keys."""
    found = []
    for keys, given in document.items("expect"):
        with document.blaming(keys):
            expected = Expectation.of(mapping(given))
            about = {key for key, value in expected if value is not None} - {"time"}
            personal = (
                "who" in about and about & {*_ABOUT_SOMEONE} and about <= {"who", "within", *_ABOUT_SOMEONE}
            )
            if not personal and not {"metric"} < about <= {"metric", "at_least", "at_most"}:
                raise WittingError(
                    f"an expectation needs who with any of {', '.join(_ABOUT_SOMEONE)}; "
                    "or else metric with at_least or at_most"
                )
        found.append((keys, expected))
    return found


def run_expectations(document: Document, world: World, ticks: int) -> list[Verdict]:
    """Run a world that is at time zero as far as the expectations need, and judge each in order of time."""
    timed = [
        (round(ticks * world.dt, 6) if expected.time is None else expected.time, keys, expected)
        for keys, expected in read_expectations(document)
    ]
    names, verdicts = _names(world) if timed else set(), []
    for time, keys, expected in sorted(timed, key=lambda each: each[0]):
        world.run(seconds=max(time - world.time, 0))
        with document.blaming(keys):
            faults = list(_Judge(world, expected, names).faults())
        said = f"at {time:g}s, {'; '.join(faults) or 'as expected'}"
        verdicts.append(Verdict(not faults, str(document.error(keys, said))))
    return verdicts


def _names(world: World) -> set[Any]:
    """Every name that is ever in the world."""
    return {*world.names, *added_by(planned(world._engine))}


class _Judge:
    """Holds one expectation against the world as it is now."""

    def __init__(self, world: World, expected: Expectation, names: set[Any]) -> None:
        self._world, self._expected, self._names = world, expected, names

    def faults(self) -> Iterator[str]:
        expected = self._expected
        if expected.metric is not None:
            yield from self._metric_faults(expected.metric)
            return
        if self._name(expected.who) not in self._world:
            yield f"{expected.who} is not in the world"
            return
        who = self._world[self._name(expected.who)]
        yield from self._belief_faults(who, expected.knows, wanted=True)
        yield from self._belief_faults(who, expected.does_not_know, wanted=False)
        for name in _listed(expected.perceives):
            if self._name(name) not in who.perceived:
                yield f"{who.name} does not perceive {name}"
        for name in _listed(expected.does_not_perceive):
            if self._name(name) in who.perceived:
                yield f"{who.name} perceives {name}"
        if expected.at is not None and not self._is_at(who.position, who.inside, expected.at):
            yield f"{who.name} is at {_shown(who.position)}, not {_shown(expected.at)}"

    def _metric_faults(self, metric: str) -> Iterator[str]:
        metrics = unlisted(self._world._engine) | self._world.metrics()
        low, high = self._expected.at_least, self._expected.at_most
        if metric not in metrics:
            raise unknown("metric", metric, metrics)
        if math.isnan(metrics[metric]):
            yield f"{metric} has no value, for there is nothing to take it over"
            return
        if low is not None and not metrics[metric] >= low:
            yield f"{metric} is {metrics[metric]:g}, below {low:g}"
        if high is not None and not metrics[metric] <= high:
            yield f"{metric} is {metrics[metric]:g}, above {high:g}"

    def _belief_faults(self, who: Entity, beliefs: Beliefs | None, wanted: bool) -> Iterator[str]:
        by_subject = beliefs if isinstance(beliefs, dict) else {name: {} for name in _listed(beliefs)}
        for subject, values in by_subject.items():
            # A name that the script has yet to add is one that the world cannot be asked about.
            facts = {fact.predicate: fact for fact in who.facts() if fact.subject == subject}
            if not str(subject).startswith(SOUND):
                self._name(subject)
            if not values and bool(facts) != wanted:
                yield f"{who.name} knows {'nothing of' if wanted else 'of'} {subject}"
            for predicate, value in values.items():
                who.facts(predicate=predicate)  # Refuses a misspelt one.
                if (fact := facts.get(predicate)) is None:
                    if wanted:
                        yield f"{who.name} does not know the {predicate} of {subject}"
                elif (value is None or self._matches(fact, value)) != wanted:
                    belief = f"{who.name} believes that the {predicate} of {subject} is {_shown(fact.value)}"
                    yield f"{belief}, not {_shown(value)}" if wanted else belief

    def _matches(self, fact: Any, value: Any) -> bool:
        if fact.predicate == "location":
            return self._is_at(fact.value, fact.inside, value)
        return bool(fact.value == (tuple(value) if isinstance(value, list) else value) or fact.value == value)

    def _is_at(self, position: Any, inside: Any, where: Any) -> bool:
        space, within = self._world.space, self._expected.within
        if inside is not None and where == inside:
            return True
        where = with_points(self._world, {"at": where}, inside=False)["at"]
        if isinstance(where, str | int) and self._name(where) in self._names:
            return False  # A thing, which it is not inside.
        spot, *point = space.locate(where, "the position")
        if position is None:
            return False
        true_spot, *true_point = space.locate(position)
        if within is None or not isinstance(where, list):
            return bool(spot == true_spot)
        return math.dist(point, true_point) <= within

    def _name(self, name: Any) -> Any:
        """Refuse a misspelt name, which no one would ever know of."""
        if name not in self._names and name not in self._world:
            raise unknown("name", name, sorted(self._names, key=str))
        return name


def _listed(names: Names | None) -> list[Any]:
    return [] if names is None else names if isinstance(names, list) else [names]


def _shown(value: Any) -> str:
    if isinstance(value, tuple | list) and all(isinstance(each, int | float | str) for each in value):
        return words.where(tuple(value))
    return brief(value)
