"""A game as it is written."""

from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from witting.core.errors import SettingError
from witting.core.events import EVENTS
from witting.core.names import Name
from witting.core.nested import Nested, check_references
from witting.core.settings import Distance, Number, Seconds, Whole
from witting.core.written import Written
from witting.memory.episode import Text, Word, Words
from witting.memory.lens import Wanted
from witting.world.saga.settings import Action

#: In actions, these stand for the position at which a move was aimed, and for the player's own.
AIM, HERE = "aim", "here"
#: The keywords that may be one of those.
PLACING = ("at", "value")
#: In ``after``, this stands for whichever rule ended the game.
END = "end"
Position = tuple[Number, ...] | Name


class Circumstances(Nested):
    """What has to be so, all of it."""

    refers: ClassVar = {"after": "deed", "event": "event", "who": "name", "perceives": "name"}

    after: Words = Field(default=[])
    """Moves and rules that have all happened. ``end`` is the end of the game."""
    delay: Seconds = 0
    """The time since the latest of those, or with none since the world began."""
    who: Name | None = None
    """Whom the keys below are about; by default, the player."""
    event: Word | None = None
    """A kind of event that befell it in this step."""
    role: Literal["character", "subject"] = "character"
    """Its part in the event."""
    where: dict[Word, Wanted] = Field(default={})
    """Values that the event's data must have."""
    at: Position | None = None
    """A position that it is truly near to."""
    near: Name | None = None
    """The name of a thing that it is truly near to."""
    within: Distance = 1
    """How near, in cells or metres. Among places, it is the same place."""
    perceives: Name | None = None
    """The name of something that it senses now."""
    mood: Words = Field(default=[])
    """Its psyche is in one of these states."""


class Conditional(Nested):
    """What applies only at some times."""

    when: Circumstances | None = None
    """It applies only if this holds."""
    unless: Circumstances | None = None
    """It does not apply if this holds."""


class Tip(Conditional):
    """Advice to the player on what to do next."""

    text: Text
    """What it says."""
    at: Position | None = None
    """A position that the workbench rings on the map."""


class Deed(Conditional):
    """Something that happens in a game."""

    refers: ClassVar = {"watch": "name"}

    do: list[Action] = Field(default=[])
    """Actions as in a script, such as ``{set: {name: thief, appears: [servant]}}``."""
    text: Text = ""
    """A line for the story."""
    watch: Name | None = None
    """Whose beliefs the workbench then shows, until the user chooses someone."""
    times: Whole | None = Field(default=1, ge=1)
    """How often it can happen; with null, any number of times."""
    cooldown: Seconds = 0
    """The least time between two of those."""


class Ruling(Deed):
    """What happens by itself, at the end of a step in which it can."""

    result: Literal["won", "lost"] | None = None
    """How it ends the game. Only the first such rule counts; the others go on."""


class Move(Deed):
    """What the player may do, until the game ends."""

    label: Text
    """The words on its button."""
    hint: Text = ""
    """What it is for, and what it needs."""
    reach: Distance | None = None
    """If given, the player aims it at a position within so long a walk, which its actions call ``aim``."""


class Turn(Nested):
    """One step of a demonstration: a walk, then a wait, then a move. Any may be left out."""

    refers: ClassVar = {"move": "move"}

    to: Position | None = None
    """Where the player walks."""
    wait: Seconds = 0
    """How long it then stands."""
    move: Word | None = None
    """The move that it then makes, as soon as it can."""
    at: Position | None = None
    """Where it aims that."""


class Sign(Nested):
    """Words on the workbench's maps."""

    text: Word
    """What it says."""
    at: Position
    """Where it stands."""


class Game(Written):
    """What one character can do in a world, and how that is won and lost."""

    refers: ClassVar = {"player": "name", "labelled": "name"}

    player: Name
    """The character who is played."""
    goal: Text
    """What the player has to do, in a sentence or two."""
    moves: dict[Word, Move] = Field(default={}, max_length=9)
    """What the player may do besides walking, by name."""
    rules: dict[Word, Ruling] = Field(default={}, max_length=200)
    """What happens by itself, by name. They are tried in this order."""
    demo: list[Turn] = Field(default=[], max_length=1000)
    """What the player does until it is given an order, or a move is made for it."""
    tips: list[Tip] = Field(default=[], max_length=200)
    """Advice to the player, in the order of play. The last that applies is the one shown."""
    signs: list[Sign] = Field(default=[], max_length=200)
    """Words on the maps, such as the names of rooms."""
    labelled: Words = Field(default=[])
    """Things that the true map always names."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for group in ("moves", "rules"):
            for name in getattr(self, group):
                if name == END or (group == "rules" and name in self.moves):
                    raise SettingError(f"the name {name!r} is taken", (group, name))
        known: dict[str, Any] = {"deed": [*self.moves, *self.rules, END], "move": self.moves, "event": EVENTS}
        check_references(self, known)
        for index, turn in enumerate(self.demo):
            if (turn.at is None) != (turn.move is None or self.moves[turn.move].reach is None):
                raise SettingError("a turn has at if, and only if, its move has a reach", ("demo", index))
        return self


def placed(keywords: dict[str, Any], aim: Any, here: Any) -> dict[str, Any]:
    """An action's keywords, with these positions for ``aim`` and ``here``."""
    positions = {AIM: aim, HERE: here}
    return keywords | {key: positions[each] for key in PLACING if (each := keywords.get(key)) in (AIM, HERE)}
