"""Thin handles on the things and factions in a world."""

from typing import TYPE_CHECKING, Any

from witting.core import checks
from witting.core.errors import WittingError, brief, unknown
from witting.core.intents import Intent
from witting.core.names import FACTION, Name
from witting.core.percepts import PLACE
from witting.core.senses import Nearby, Sight
from witting.core.spelling import suggesting
from witting.memory.settings import Memory
from witting.minds.functions import FunctionMinds
from witting.minds.gossip import Gossip
from witting.minds.me import Knower
from witting.space.points import position_at
from witting.world import talk, teaching
from witting.world.describing import description_of
from witting.world.inner import Inner
from witting.world.journal import journalled
from witting.world.views import MindView, SightView

if TYPE_CHECKING:
    from witting.world.engine import Engine
    from witting.world.thinking import ThinkerView


class _NoSuchAttributeError(WittingError, AttributeError):
    pass


@suggesting
class _Keeper(Knower):
    """A character or a faction, whose memory the host can read and write."""

    __slots__ = ("_engine",)
    _engine: "Engine"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and (self._engine, self.name) == (other._engine, other.name)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"

    @property
    def _as_input(self) -> tuple[str, Any]:
        """What goes before a method's name in a recording, and what names the handle there."""
        return "", self.name

    def _subject(self, name: Any) -> int:
        return self._engine.common.names.id(name)

    @journalled
    def learn(
        self,
        subject: Name,
        predicate: str,
        value: Any,
        *,
        strength: float = 1,
        age: Any = 0,
        tags: Any = None,
    ) -> bool:
        """Put a fact in its memory, true or not, as if it had been observed ``age`` seconds ago.

        ``tags`` go with a location. Returns false if the memory is full of subjects that are in view.
        """
        lesson = teaching.read(self._engine, subject, predicate, value, strength, age, tags)
        return teaching.learn(self._engine, self._learner(), lesson)

    def _learner(self) -> int:
        return self._who

    @journalled
    def forget(self, subject: Name, predicate: str | None = None) -> None:
        """Drop one fact, or all about a subject. A character still has its faction's."""
        teaching.forget(self._engine, self._who, subject, predicate)


class Faction(_Keeper):
    """The facts that all members of a faction know, outside their own memories' caps."""

    __slots__ = ("_name",)

    def __init__(self, engine: "Engine", name: str) -> None:
        self._engine, self._knowledge, self._name = engine, engine.knowledge, name

    @property
    def name(self) -> str:
        return self._name

    @property
    def _who(self) -> int:
        """Until it has a member or a fact, it is an id that nothing has: asking must not make it."""
        names = self._engine.common.names
        who = names.find(FACTION + self._name)
        return who if who >= 0 else len(names)

    @property
    def _as_input(self) -> tuple[str, Any]:
        return "faction.", self._name

    def _learner(self) -> int:
        return teaching.faction_id(self._engine, self._name)


@suggesting
class Entity(_Keeper, Inner):
    """A character, thing, place or door. Its attributes read as properties: ``bush.food_value``."""

    __slots__ = ()

    def __init__(self, engine: "Engine", who: int) -> None:
        object.__setattr__(self, "_engine", engine)
        object.__setattr__(self, "_knowledge", engine.knowledge)
        object.__setattr__(self, "_id", who)

    @property
    def _who(self) -> int:
        things = self._engine.truth.things
        return self._id if things.exists(self._id) else things.id(self.name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        predicates = self._engine.common.predicates
        if name not in predicates:
            known = [each for each in dir(self) if not each.startswith("_")]
            raise _NoSuchAttributeError(str(unknown("attribute", name, known + predicates.names)))
        return self.position if name == "location" else self.get(name)

    def __setattr__(self, name: str, value: Any) -> None:
        raise WittingError(
            f"a handle only reads; change things with world.set({self.name!r}, ...) or world.place"
        )

    def get(self, predicate: str, default: Any = None) -> Any:
        """The true value of an attribute, or ``default`` if it has none."""
        value = self._engine.truth.things.attribute(self._who, self._engine.common.predicates.id(predicate))
        return default if value is None else value

    @journalled
    def tell(
        self,
        listener: Name | None,
        subject: Name,
        predicate: str = "location",
        value: Any = None,
        *,
        gone: bool = False,
        tags: Any = None,
        loudness: float = 1.0,
        private: bool = False,
    ) -> bool:
        """Say a fact aloud. In the next step all who hear it learn it, or if ``private`` the listener.

        With ``value`` it claims that, true or not, and with ``gone`` that the subject's spot is empty.
        Returns false, and says nothing, if it is asleep or has no such fact.
        """
        loudness = checks.number(loudness, "loudness", 0)
        intent = Intent("tell", target=listener, amount=loudness, private=private, gone=gone, tags=tags)
        intent.subject, intent.predicate, intent.value = subject, predicate, value
        return talk.say(self._engine, self._who, intent)

    @journalled
    def share(
        self,
        subject: Name,
        predicate: str = "location",
        value: Any = None,
        *,
        gone: bool = False,
        tags: Any = None,
    ) -> bool:
        """As ``tell``, but silently and from anywhere, into its faction's facts."""
        intent = Intent("share", subject=subject, predicate=predicate, value=value, gone=gone, tags=tags)
        return talk.say(self._engine, self._who, intent)

    def _trait(self, field: str) -> Any:
        return self._engine.truth.things.traits[field].item(self._who)

    def _label(self, field: str) -> Any:
        return self._engine.common.symbols[self._trait(field)]

    def _felt(self, column: str) -> float:
        sense = self._engine.perception.senses.get(Nearby.keyword)
        return (
            float(getattr(sense.roster, column)[self._id]) if sense and sense.roster.has(self._who) else 0.0
        )

    @property
    def position(self) -> Any:
        things = self._engine.truth.things
        x, y, z, _, spot, *_ = things.look.item(things.outermost(self._who))
        return position_at(self._engine.common.space, spot, x, y, z)

    @property
    def inside(self) -> Name | None:
        """What it is inside, or held by."""
        holder = self._engine.truth.things.look["holder"].item(self._who)
        return self._engine.common.names.of[holder] if holder >= 0 else None

    @property
    def contents(self) -> list[Name]:
        """What is directly inside it; for a place, what stands in it."""
        things, names = self._engine.truth.things, self._engine.common.names.of
        is_place = self._trait("kind") == PLACE
        ids = things.standing_at(things.look["spot"].item(self._id)) if is_place else things.inside(self._id)
        return [names[each] for each in ids.tolist()]

    @property
    def facing(self) -> float:
        return float(self._trait("facing"))

    @property
    def speed(self) -> float:
        return float(self._trait("speed"))

    @property
    def turn_rate(self) -> float:
        return float(self._trait("turn_rate"))

    @property
    def eye_height(self) -> float:
        return float(self._trait("eye_height"))

    @property
    def awake(self) -> bool:
        return bool(self._trait("awake"))

    @property
    def dead(self) -> bool:
        """Whether it has ``vitals``, and has died. Giving it health undoes that."""
        return self._engine.truth.is_dead(self._who)

    @property
    def tags(self) -> tuple[str, ...]:
        return self._label("tags") or ()

    @property
    def appears(self) -> tuple[str, ...]:
        """The tags that others perceive."""
        return self._engine.common.symbols[self._engine.truth.things.look["guise"][self._who]] or ()

    @property
    def faction(self) -> str | None:
        return self._label("faction")  # type: ignore[no-any-return]

    @property
    def squad(self) -> str | None:
        return self._label("squad")  # type: ignore[no-any-return]

    @property
    def danger(self) -> float:
        """How dangerous its place felt in the last pass of ``Nearby``, from 0 to 1."""
        return self._felt("danger") if self._trait("character") else float(self.get("danger", 0.0))

    @property
    def warmth(self) -> float:
        """How warm its place felt in the last pass of ``Nearby``, from 0 to 1."""
        return self._felt("warmth")

    @property
    def body(self) -> dict[str, float]:
        """Its body's levels, by name."""
        bodies, who = self._engine.truth.bodies, self._who
        columns = range(len(bodies.names) if who < len(bodies.has) else 0)
        return {
            bodies.names[index]: bodies.level.item(who, index) for index in columns if bodies.has[who, index]
        }

    @property
    def description(self) -> dict[str, Any] | None:
        """If it is an object, its truth, as keywords for ``world.add``."""
        return description_of(self._engine, self._who)

    @property
    def senses(self) -> list[Any]:
        """The settings of its built-in senses, and the functions of its own. ``world.set`` changes them."""
        systems = [
            system for system in self._engine.perception.senses.values() if system.roster.has(self._who)
        ]
        return [
            getattr(system, "function", None) or system.roster.settings_of(self._id) for system in systems
        ]

    @property
    def sight(self) -> SightView:
        """Its ``Sight``, with the mask that it used."""
        system = self._engine.perception.senses.get(Sight.keyword)
        if system is None or not system.roster.has(self._who):
            raise WittingError(f"{brief(self.name)} has no Sight")
        return SightView(self._engine, self._id, system.roster.settings_of(self._id))

    @property
    def memory(self) -> Memory | None:
        facts = self._knowledge.facts
        return facts.settings_of(self._id) if facts.has(self._who) else None

    @property
    def gossip(self) -> Gossip | None:
        gossiping = self._engine.talk.gossiping
        return gossiping.settings_of(self._who) if gossiping else None

    @property
    def thinker(self) -> "ThinkerView | None":
        """Its Thinker's ``notebook``, ``diagnostics``, ``prompt`` and ``settings``."""
        return self._engine.thinking.view(self._who) if self._engine.thinking else None

    @property
    def mind(self) -> Any:
        """Its mind: the user's function, or a built-in one's settings with its ``status``."""
        system = self._engine.decision.system_of(self._who)
        if system is None or isinstance(system, FunctionMinds):
            return system and system.mind_of(self._id)
        return MindView(self._engine, self._id, system.mind_of(self._id))

    @property
    def state(self) -> dict[Any, Any]:
        """The ``me.state`` of its function mind."""
        state, journal = self._state(), self._engine.world._journal
        if journal and not self._engine.stepping:
            journal.watch(self.name, state)
        return state

    def _state(self) -> dict[Any, Any]:
        system = self._engine.decision.system_of(self._who)
        if not isinstance(system, FunctionMinds):
            raise WittingError(f"{brief(self.name)} has no function for a mind, and so no state")
        return system.states.setdefault(self._id, {})

    @property
    def intent(self) -> Intent | None:
        """Its intent in the last step."""
        agenda, who = self._knowledge.agenda, self._who
        return agenda.decode(who, agenda.intent[who]) if who < len(agenda.intent) else None
