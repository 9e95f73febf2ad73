"""One tab's look at one moment: all that a frame's parts are made from."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from pydantic import Field

from witting.core.names import Name
from witting.core.settings import Settings
from witting.memory.reading import Fact
from witting.minds.system import Mind
from witting.workbench.run import Run
from witting.workbench.truth import Cast, cast_of
from witting.world.handles import Entity
from witting.world.world import World

if TYPE_CHECKING:
    from witting.workbench.bench import Bench

#: Of a larger memory, only the surest facts are shown.
MOST_FACTS = 600


class View(Settings):
    """What a tab has chosen. ``subject`` and ``predicate`` are what it is asking about."""

    character: Name | None = None
    subject: Name | None = None
    predicate: str | None = None
    panel: str = ""
    overlays_off: list[str] = Field(default=[])
    #: The one of the world's fields to draw.
    channel: str | None = None
    #: The event log's filters; with ``hidden`` unset, it hides the routine kinds.
    search: str = ""
    hidden: list[str] | None = None
    #: The run to compare with.
    against: int | None = None
    #: The stage on show; unset, it is the world's first.
    stage: str | None = None
    #: Whatever add-ons have chosen.
    own: dict[str, Any] = Field(default={})


class Look:
    def __init__(self, bench: "Bench", view: View) -> None:
        self.bench, self.view = bench, view
        self.run: Run = bench.run
        self.world: World = self.run.world
        self.space: Any = self.world.space
        self.cast: Cast = cast_of(self.world)

    @cached_property
    def character(self) -> Entity | None:
        """The one chosen; or the one whom a game points to; or else the first who is not the player."""
        game = self.world.game
        for name in (self.view.character, game and game.watched):
            if name in self.cast.characters:
                return self.world[name]
        names = sorted(self.world.characters[:2], key=lambda name: name == self.cast.player)
        return self.world[names[0]] if names else None

    def character_with(self, mind: type[Mind]) -> Entity | None:
        """The chosen character, if it has this kind of mind."""
        me = self.character
        return me if me and isinstance(getattr(me.mind, "settings", None), mind) else None

    @cached_property
    def facts(self) -> list[Fact]:
        """The character's facts about others, by subject."""
        me = self.character
        facts = [fact for fact in me.facts() if fact.subject != me.name] if me else []
        if len(facts) > MOST_FACTS:
            surest = set(map(id, sorted(facts, key=lambda fact: -fact.confidence)[:MOST_FACTS]))
            facts = [fact for fact in facts if id(fact) in surest]
        return facts

    @cached_property
    def perceived(self) -> set[Name]:
        return set(self.character.perceived if self.character else ())
