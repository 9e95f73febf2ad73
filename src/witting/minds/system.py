"""What every built-in mind has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar, Self

from witting.core.columns import Ids, State, blank
from witting.core.compile import Array
from witting.core.roster import Roster
from witting.core.settings import Settings
from witting.core.streams import STREAM, streams
from witting.minds.history import Deliberation
from witting.minds.knowledge import Knowledge
from witting.minds.situation import Situation

#: The ``shorthand`` of a mind whose settings a scenario may read from a file of their own.
FILE = "file"


class Mind(Settings):
    """The settings of a built-in mind. ``keyword`` names it in files."""

    keyword: ClassVar[str]
    #: The setting that text alone stands for, as ``preset`` does in ``{guard: weak}``; or ``FILE``.
    shorthand: ClassVar[str | None] = None
    #: Whether it needs places, and cannot live on a grid.
    needs_places: ClassVar[bool] = False
    #: Whether it needs a grid or a level, and cannot live among places.
    needs_floor: ClassVar[bool] = False
    #: Whether it needs a grid, and cannot live in a level either.
    needs_grid: ClassVar[bool] = False

    @classmethod
    def of(cls, given: Any) -> Self:
        """Also accept the text of its ``shorthand``."""
        is_short = isinstance(given, str) and cls.shorthand in cls.model_fields
        return super().of({cls.shorthand: given} if is_short else given)

    def equipment(self, space: Any) -> dict[str, Any]:
        """The ``senses``, ``memory`` and ``body`` that a character gets with it, unless given its own.

        It raises if the settings do not suit the space.
        """
        return {}

    def declares(self) -> tuple[str, ...]:
        """The predicates that its system adds to a world."""
        return ()

    def doubts(self, character: Any, space: Any) -> Iterator[str]:
        """Settings that cancel out, its own or its character's, each worded to follow a name."""
        return iter(())

    @classmethod
    def system(cls, knowledge: Knowledge) -> "MindSystem":
        """What runs all the minds of this kind in one world."""
        raise NotImplementedError


class MindSystem(ABC):
    """One kind of mind, for all the characters who have it. Each has a random ``stream``."""

    #: Whether it decides before the senses run, and so on the last step's percepts and facts.
    late = False
    #: Whether it reads ``knowledge.advice`` and reports to it. Any other mind is steered, by its ``urgency``.
    heeds_advice = False

    def __init__(self, knowledge: Knowledge, kind: type[Mind], **columns: Any) -> None:
        self.knowledge = knowledge
        self.roster = Roster(kind, knowledge.common.symbols, stream=blank(STREAM), **columns)
        self._purpose = kind.keyword

    def enrol(self, ids: Array, mind: Any) -> None:
        """Give these characters this mind. Those who have one of its kind keep what it was doing."""
        common, roster = self.knowledge.common, self.roster
        roster.fit(len(common.names))
        new = ids[~roster.member[ids]]
        roster.stream[new] = streams(
            common.seed, (common.names.of[who] for who in new.tolist()), self._purpose
        )
        roster.enrol(ids, mind)

    def dismiss(self, ids: Ids) -> None:
        self.roster.fit(len(self.knowledge.common.names))
        self.roster.clear(ids)

    def mind_of(self, who: int) -> Any:
        return self.roster.settings_of(who)

    def inbox(self, who: int) -> list[Any]:
        """The messages that one mind will take in as it next decides, which the audit counts as input."""
        return []

    def status(self, who: int) -> Any:
        """What one mind is up to, for ``character.mind.status``."""
        return None

    def deliberation(self, who: int) -> Deliberation | None:
        """What one mind weighed and read when it last decided, for ``why``."""
        return None

    def urgency(self, ids: Array) -> Array | float:
        """How much the intents just made matter, from 0 to 1. Advice replaces one that it outweighs."""
        return 0.1

    def situation(self, who: int) -> Situation | None:
        """What one mind makes of its moment, for a ``Thinker``. With ``None``, its facts and body serve."""
        return None

    def reappraise(self, who: int, subject: int, change: float) -> bool:
        """Shift how one mind feels about a thing, by at most 0.2. False if it keeps no such feelings."""
        return False

    @abstractmethod
    def decide(self, ids: Array) -> None:
        """Write these characters' rows of ``knowledge.agenda.intent``, which are blank."""

    def state(self, count: int) -> State:
        return {"roster": self.roster.state(count)}

    def restore(self, state: State, count: int) -> None:
        self.roster.restore(state["roster"], count)
