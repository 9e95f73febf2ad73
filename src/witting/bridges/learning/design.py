"""The fixed shape of a scenario's observations and actions, worked out once from its first world."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from witting.bridges.learning.kinds import DOORS, OTHER, SOUNDS, Kinds, crowd_of, tags_of
from witting.bridges.learning.moves import move_names
from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import WittingError, unknown
from witting.core.intents import DIRECT, Intent
from witting.core.names import Name
from witting.core.predicates import ABSENT, BELIEF, CLOSED, FOOD, SYMBOL, WATER
from witting.core.senses import Hearing, Nearby, Sense, Sight, Smell
from witting.scenario.learning import MOST_KINDS, Learning
from witting.truth.responses import PICK_UP
from witting.world.world import World

#: What an action is aimed at. ``which`` is then a way, degrees, a kind, a channel or a choice.
PLAIN, MOVE, TURN, AT_KIND, AT_SMELL, CHOICE = range(6)
_STEERED_TAGS = frozenset(("player", "intruder"))
_USUAL_KINDS, _USUAL_ATTRIBUTES, _MOST_PLACES, _TURN = 8, 6, 64, 45
#: Built-in acts that are offered only at kinds of thing with one of these predicates.
_NEEDS = {"open": (CLOSED,), "close": (CLOSED,), "consume": (FOOD, WATER)}
#: Those that moving covers, that need more than a target, or that come from what things respond to.
_NOT_PLAIN = ("wait", "go", "face", "tell", "share", "use", "get", "drop")
#: Those that do nothing in a world with no objects, which have affordances and effects.
_FOR_OBJECTS = ("inspect", "rest")
_NO_ATTRIBUTES = {"location": "every subject's is observed already", BELIEF: "its values are words"}


class Action(NamedTuple):
    name: str
    keywords: dict[str, Any]
    aim: int = PLAIN
    which: int = 0


def find_agents(world: World, wanted: list[Any] | None) -> list[Name]:
    """The characters that these names, crowds' names and tags stand for."""
    if wanted is None:
        steered = [name for name, tags in tags_of(world).items() if not _STEERED_TAGS.isdisjoint(tags)]
        found = [world.saga.lives[0].name] if world.saga else steered or world.characters
    else:
        tagged: dict[Any, list[Name]] = {}
        for name, tags in tags_of(world).items():
            for tag in {*tags, crowd_of(name)}:
                tagged.setdefault(tag, []).append(name)
        for each in wanted:
            if each not in world and each not in tagged:
                raise unknown("agent", each, [*world.characters, *tagged])
        found = [name for each in wanted for name in ([each] if each in world else tagged[each])]
    if not found:
        raise WittingError("there is no character to steer; name one in agents")
    return list(dict.fromkeys(found))


class Design:
    """``features`` and ``actions`` name each number of an observation, and each action."""

    def __init__(self, world: World, agents: list[Name], settings: Learning) -> None:
        engine, space = world._engine, world.space
        self._world, self.each = world, settings.each
        self._ids = world.crowd(agents)._ids
        self.kinds = list(dict.fromkeys(self._usual_kinds() if settings.kinds is None else settings.kinds))
        self._sorting = Kinds(engine.common, self.kinds)
        attributes = self._usual_attributes() if settings.attributes is None else settings.attributes
        self.attributes = list(dict.fromkeys(attributes))
        for name in self.attributes:
            engine.common.predicates.id(name)
            if name in _NO_ATTRIBUTES:
                raise WittingError(f"{name!r} cannot be among the attributes: {_NO_ATTRIBUTES[name]}")
        bodies = engine.truth.bodies
        bodies.fit(len(engine.common.names))
        self.levels = [name for at, name in enumerate(bodies.names) if bodies.has[self._ids, at].any()]
        self.channels = list(engine.truth.fields.names) if engine.truth.fields and self._has(Smell) else []
        self.feels = self._has(Nearby)
        #: How many coordinates a position has, and the places that each have a feature instead.
        self.axes = space.axes
        self.places = space.names if not space.dims and len(space.names) <= _MOST_PLACES else []
        self.moves = move_names(space)
        given = [*self._usual_acts(), *self._handling()] if settings.acts is None else settings.acts
        acts = [self._act(keywords) for keywords in given]
        self.hero = world.saga.lives[0].name if world.saga and world.saga.lives[0].name in agents else None
        scenes = world.saga.settings.scenes.values() if world.saga and self.hero else ()
        self.choices = list(
            dict.fromkeys(each.key for beats in scenes for beat in beats for each in beat.choose)
        )
        game = world.game
        self.player = game.settings.player if game and game.settings.player in agents else None
        if game and self.hero is None and self.player is not None:
            self.choices = [move.name for move in game.moves if not move.aimed]
        wait = {"kind": "wait"}
        self.actions = [Action("wait", wait)]
        self.actions += [
            Action(f"choose {key}", wait, CHOICE, index) for index, key in enumerate(self.choices)
        ]
        # A story moves its hero itself.
        if agents != [self.hero]:
            self.actions += [*self._getting_about(), *acts]
        self.features = list(self._features())
        del self._world, self._ids, self._sorting

    def _settings(self, kind: type[Sense]) -> Array:
        """The records of the agents who have a sense."""
        system = self._world._engine.perception.senses.get(kind.keyword)
        return (
            system.roster.settings[np.intersect1d(system.roster.members, self._ids)]
            if system
            else np.zeros(0)
        )

    def _has(self, kind: type[Sense]) -> bool:
        return len(self._settings(kind)) > 0

    def _usual_kinds(self) -> list[str]:
        """Tags count, of what can be seen and of what the script will add. A crowd with none has its name."""
        world, seeming = self._world, tags_of(self._world, seeming=True)
        crowds = Counter(map(crowd_of, seeming))
        shared = {crowd: (crowd,) for crowd, size in crowds.items() if crowd and size > 1}
        guises = [tags or shared.get(crowd_of(name), ()) for name, tags in seeming.items()]
        added = [cue.keywords for cue in world._engine.script.cues if cue.action == "add"]
        guises += [checks.words(each.get("appears") or each.get("tags") or (), "tags") for each in added]
        counts = Counter(tag for guise in guises for tag in guise)
        kinds = sorted(sorted(counts, key=lambda tag: (-counts[tag], tag))[:_USUAL_KINDS])
        kinds += [OTHER] * any(not {*guise} & {*kinds} for guise in guises)
        kinds += [DOORS] * bool(world._engine.truth.doors.ids)
        return kinds + [SOUNDS] * self._has(Hearing)

    def _usual_attributes(self) -> list[str]:
        things, predicates = self._world._engine.truth.things, self._world._engine.common.predicates
        places = self._world._engine.truth.places
        ids = np.concatenate([places[:0], *(self._of_kind(kind, places) for kind in self.kinds)])
        plain = np.flatnonzero(((things.form[ids] != ABSENT) & (things.form[ids] != SYMBOL)).any(axis=0))
        return [predicates.names[at] for at in plain if predicates.specs[at].sensed_by][:_USUAL_ATTRIBUTES]

    def _of_kind(self, kind: str, places: Array | None = None) -> Array:
        """The ids of the things and doors, and of any ``places``, that would be taken for one of a kind."""
        things, kinds = self._world._engine.truth.things, self._sorting
        kinds.catch_up()
        ids = things.present if places is None else np.concatenate([things.present, places])
        masks = kinds.named[ids] | kinds.tagged[things.look["guise"][ids]]
        return ids.compress(np.where(masks, masks, kinds.other) >> self.kinds.index(kind) & 1)

    def _usual_acts(self) -> Iterator[dict[str, Any]]:
        for name, act in self._world._engine.arbiter.acts.items():
            if name in _NOT_PLAIN or (name in _FOR_OBJECTS and not self._world._engine.truth.objects):
                continue
            if act.reach is None and not act.aims:
                yield {"kind": name}
            else:
                yield from ({"kind": name, "target": kind} for kind in self.kinds if self._suits(name, kind))

    def _handling(self) -> Iterator[dict[str, Any]]:
        """Each verb that a kind responds to, and carrying those that can be picked up."""
        habitat, portable = self._world._engine.habitat, False
        habitat.fit()
        for kind in self.kinds:
            tables = np.unique(habitat.responses.table[self._of_kind(kind)]).tolist()
            verbs = {verb for table in tables for verb in habitat.responses.of(table)}
            yield from ({"kind": "use", "what": verb, "target": kind} for verb in sorted(verbs - {PICK_UP}))
            if PICK_UP in verbs:
                portable = True
                yield {"kind": "get", "target": kind}
        if portable:
            yield {"kind": "drop"}

    def _suits(self, act: str, kind: str) -> bool:
        if act not in _NEEDS:
            return kind not in (SOUNDS, DOORS)
        has = self._world._engine.truth.things.look["has"][self._of_kind(kind)]
        return any((has >> predicate & 1).any() for predicate in _NEEDS[act])

    def _act(self, given: dict[str, Any]) -> Action:
        """A target that is no kind yet becomes one."""
        keywords = dict(given)
        if "kind" not in keywords:
            raise WittingError(
                f"an act needs a kind, as in {{kind: open, target: door}}, and {given} has none"
            )
        name, kind = " ".join(map(str, keywords.values())), keywords.pop("target", None)
        self._world._engine.knowledge.agenda.encode(template(keywords))
        if kind is None:
            return Action(name, keywords)
        if checks.word(kind, "an act's target") not in self.kinds:
            self.kinds.append(kind)
            checks.whole(len(self.kinds), "the number of kinds", 0, MOST_KINDS)
        return Action(name, keywords, AT_KIND, self.kinds.index(kind))

    def _getting_about(self) -> Iterator[Action]:
        go = {"kind": "go"}
        # By a shorter way round, a repeated move would be taken anew from a place on that way.
        step = go if self.axes else go | {"what": DIRECT}
        yield from (Action(name, step, MOVE, index) for index, name in enumerate(self.moves))
        if self.axes and self._has(Sight) and (self._settings(Sight)["fov"] < 360).any():
            yield Action("turn left", {"kind": "face"}, TURN, -_TURN)
            yield Action("turn right", {"kind": "face"}, TURN, _TURN)
        yield from (Action(f"go {kind}", go, AT_KIND, index) for index, kind in enumerate(self.kinds))
        yield from (Action(f"follow {name}", step, AT_SMELL, at) for at, name in enumerate(self.channels))

    def _features(self) -> Iterator[str]:
        """In the order that ``observe_all`` writes them."""
        axes = ["x", "y"] if self.axes == 2 else ["x", "z", "y"][: self.axes]
        yield from ("time", "done", "blocked", "failed", *axes, *["facing.cos", "facing.sin"] * bool(axes))
        yield from (f"in.{name}" for name in self.places)
        yield from ["danger", "warmth"] * self.feels
        yield from (f"body.{name}" for name in self.levels)
        for name in self.channels:
            yield from (f"smell.{name}.{part}" for part in ("level", *axes[:2]))
        parts = [
            "confidence",
            "fresh",
            "perceived",
            "gone",
            *(axes or ["here", "next_door"]),
            *self.attributes,
        ]
        yield from (
            f"{kind}.{rank}.{part}" for kind in self.kinds for rank in range(self.each) for part in parts
        )


def template(keywords: dict[str, Any]) -> Intent:
    """An action's intent, aimed for now at a name that nothing can have."""
    return Intent(**keywords, target="")
