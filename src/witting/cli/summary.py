"""What a run tells at its end."""

import math
from collections import Counter
from pathlib import Path

from witting.cli.opening import Opened
from witting.cli.terminal import counted
from witting.core.events import Event
from witting.scenario.script import Cue, read_script
from witting.space.grid import Grid
from witting.world.handles import Entity
from witting.world.world import World

#: Beyond this many characters, building their events would cost more than the run itself.
_MOST_FOLLOWED = 100
_MOST_KEPT = 5_000
_LINES = 20
#: Events that only close what another has opened.
_ROUTINE = ("lost", "outcome")
#: Characters come and go all day, so these kinds are told of them only if lines are left over.
_PASSING = ("gone", "noticed")
_BETWEEN_CHARACTERS = "between characters"


class Timeline:
    """Listens to a run, and picks what is worth telling: the rarer a kind of event, the more of it."""

    def __init__(self, opened: Opened) -> None:
        self._world = opened.world
        self._cues = read_script(opened.scenario.document) if opened.scenario else []
        self._characters = set(self._world.characters)
        self._counts: Counter[str] = Counter()
        #: By kind, the time and words of each thing's first happening; a thing is found only once.
        self._firsts: dict[str, dict[str, tuple[float, str]]] = {}
        if len(self._world.characters) <= _MOST_FOLLOWED:
            for kind in World.EVENTS:
                if kind not in _ROUTINE:
                    self._world.on(kind, self._note)

    def _note(self, event: Event) -> None:
        passing = event.kind in _PASSING and event.subject in self._characters
        kind = _BETWEEN_CHARACTERS if passing else event.kind
        if len(firsts := self._firsts.setdefault(kind, {})) < _MOST_KEPT:
            self._counts[kind] += 1
            topic = str(event.subject if kind in _PASSING else event)
            firsts.setdefault(topic, (event.time, str(event)))
            if len(firsts) == _MOST_KEPT and not passing:
                self._world.off(event.kind, self._note)

    def notable(self) -> list[tuple[float, str]]:
        """Times and plain words, in order."""
        played = [(cue.time, _cue_words(cue)) for cue in self._cues if cue.time <= self._world.time]
        chosen = _spread(played, _LINES // 3) if self._world.ticks else []
        shares: Counter[str] = Counter()
        for _ in range(_LINES - len(chosen)):
            if left := [kind for kind, firsts in self._firsts.items() if shares[kind] < len(firsts)]:
                kinds = [kind for kind in left if kind != _BETWEEN_CHARACTERS] or left
                shares[min(kinds, key=lambda kind: (shares[kind] + 1) * math.sqrt(self._counts[kind]))] += 1
        for kind, share in shares.items():
            chosen += _spread(list(self._firsts[kind].values()), share)
        return sorted(chosen, key=lambda line: line[0])


def _spread(lines: list[tuple[float, str]], most: int) -> list[tuple[float, str]]:
    """At most ``most`` of the lines, evenly spaced."""
    most = min(most, len(lines))
    return [lines[(2 * index + 1) * len(lines) // (2 * most)] for index in range(most)]


def _cue_words(cue: Cue) -> str:
    given = [str(value) if key == "name" else f"{key}={value}" for key, value in cue.keywords.items()]
    return f"script: {cue.action} {' '.join(given)}"[:100]


def summary(opened: Opened, timeline: Timeline, ticks: int, seconds: float, save: Path | None) -> str:
    world = opened.world
    lines = [opened.title, contents(world)]
    lines.append(f"Ran {counted(ticks, 'tick')} in {seconds:.2f} s, to a world time of {span(world.time)}.")
    if notable := timeline.notable():
        lines += ["", "What happened", *_table([(span(time), words) for time, words in notable], ">")]
    if len(world.characters) > _MOST_FOLLOWED:
        lines += ["", "One of the crowd", f"  {_outlook(world, world[world.characters[0]])}"]
    measures = [(name.replace("_", " "), _figure(value)) for name, value in world.metrics().items()]
    lines += ["", "Measures", *_table(measures, "<"), "", f"Digest {world.digest()}"]
    if save is not None:
        lines.append(f"Saved to {save}")
    return "\n".join(lines)


def _outlook(world: World, character: Entity) -> str:
    """How one character's beliefs compare with the truth."""
    things, perceived = set(world.names), set(character.perceived)
    located = character.facts(predicate="location")
    unseen = [fact for fact in located if fact.subject in things and fact.subject not in perceived]
    moved = sum(fact.value != world[fact.subject].position for fact in unseen)
    return (
        f"{character.name} perceives {counted(len(things & perceived), 'other')} now, and remembers "
        f"{len(unseen):,} more, of whom {moved:,} have since moved."
    )


def contents(world: World) -> str:
    """A sentence on who and what is in a world."""
    space, characters = world.space, len(world.characters)
    things = len(world.names) - characters
    if isinstance(space, Grid):
        where = f"on a grid {space.width:,} wide and {space.height:,} high"
    elif space.dims:
        where = f"in a level of {counted(len(space.triangles), 'triangle')}"
    else:
        where = f"in {counted(len(space.names), 'place')}"
    others = f" and {counted(things, 'thing')}" if things else ""
    return f"{counted(characters, 'character')}{others} {where}."


def span(seconds: float) -> str:
    """A length of time, as a scenario would write it."""
    minutes, rest = divmod(round(seconds, 6), 60)
    hours, minutes = divmod(int(minutes), 60)
    parts = [f"{amount:g}{unit}" for amount, unit in ((hours, "h"), (minutes, "min"), (rest, "s")) if amount]
    return " ".join(parts) or "0s"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value == round(value) or abs(value) >= 1000 else f"{value:.3g}"


def _table(rows: list[tuple[str, str]], align: str) -> list[str]:
    width = max((len(label) for label, _ in rows), default=0)
    return [f"  {label:{align}{width}}  {text}" for label, text in rows]
