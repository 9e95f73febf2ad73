"""A saga as it is written."""

import json
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from witting.core.errors import SettingError
from witting.core.names import Name
from witting.core.nested import Nested, check_references
from witting.core.settings import Number, Whole
from witting.core.written import Written
from witting.memory.episode import Share, Signed, Text, Word, Words
from witting.memory.lens import Colour, Wanted
from witting.minds.psyche.settings import Psyche
from witting.minds.psyche.triggers import Reaction, Stance
from witting.world.actions import in_full
from witting.world.plugins import Plugins
from witting.world.script import as_data

#: In an action or a condition, this name stands for whoever lives the present life.
HERO = "hero"
Recurrence = Literal[
    "cultural_artifact", "psychic_residue", "material_reinstantiation", "narrative_inversion"
]
_PHRASES = {
    "remembered": "You will remember",
    "recalled": "You remember",
    "revised": "You remember, not quite as before",
    "absorbed": "You believe it.",
    "reframed": "You take it in your own way.",
    "contested": "You do not believe it, and cannot put it down.",
    "nullified": "It means nothing to you.",
}


def _as_written(keywords: dict[str, Any]) -> Any:
    """Keywords as a file would give them, so that they can be saved. A function becomes its name."""
    written = as_data(keywords, Plugins())
    try:
        return json.loads(json.dumps(written))
    except (TypeError, ValueError) as error:
        raise ValueError(f"must be plain data, settings or named functions: {error}") from None


Keywords = Annotated[dict[str, Any], AfterValidator(_as_written)]


def _in_full(entry: Any) -> Any:
    return {kind: in_full(kind, each) for kind, each in entry.items()} if isinstance(entry, dict) else entry


Action = Annotated[dict[Word, Keywords], BeforeValidator(_in_full)]


class Condition(Nested):
    """What has to be so, all of it."""

    refers: ClassVar = {
        "feels": "emotion",
        "believes": "belief",
        "stance": "belief",
        "known": "predicate",
    } | dict.fromkeys(("has", "mood", "holds"), "name")

    life: Wanted = None
    """The number of this life, from 1."""
    marked: dict[Word, Wanted] = Field(default={})
    """The marks of this life."""
    before: dict[Word, Wanted] = Field(default={})
    """The marks of the life before."""
    has: dict[Word, dict[Word, Wanted]] = Field(default={})
    """By thing, the attributes that it truly has."""
    known: dict[Word, Wanted] = Field(default={})
    """What the hero knows of the site."""
    mood: dict[Word, Words] = Field(default={})
    """By character, the states of which its machine is in one."""
    holds: dict[Word, Words] = Field(default={})
    """By character, the beliefs that it holds."""
    feels: Words = Field(default=[])
    """The hero feels one of these."""
    believes: Words = Field(default=[])
    """The hero holds these."""
    remembers: Words = Field(default=[])
    """The hero has an episode with one of these motifs."""
    stance: dict[Word, list[Stance]] = Field(default={})
    """By belief, what the hero made of it on hearing."""


class Guarded(Nested):
    """What applies only at times."""

    when: Condition | None = None
    """It applies only if this holds."""
    unless: Condition | None = None
    """It does not apply if this holds."""


class Step(Guarded, Reaction):
    """Words, and what is done with them. The settings of a trigger's reaction act on the hero."""

    refers: ClassVar = Reaction.refers | {
        "go": "scene",
        "serves": "drive",
        "text": "voices",
        "speaker": "name",
        "look": "name",
    }

    heading: Text = ""
    """A title over what follows."""
    text: Text | dict[Word, Text] = ""
    """What is told; or by voice, what is told where that voice leads the hero's lens."""
    speaker: Name | None = None
    """Who says the text, in its own lexicon."""
    recurrence: Recurrence | None = None
    """Notes the text in the line of lives, as an echo of this kind."""
    do: list[Action] = Field(default=[])
    """Actions as in a script, such as ``{set: {name: hero, doing: kneeling}}``."""
    become: Psyche | None = None
    """Settings of the hero's psyche to change."""
    experience: Word | None = None
    """An event that befalls the hero, about the site."""
    look: Name | None = None
    """A thing to describe, through the hero's lens."""
    recite: bool = False
    """Whether the teller tells the hero the tales of the life before."""
    legend: bool = False
    """Whether the whole legend is set out."""
    serves: dict[Word, Signed] = Field(default={})
    """By drive, how much it relieves. One who is left to itself chooses what serves its drives."""
    mark: dict[Word, bool | Whole | Number | Word] = Field(default={})
    """Marks for this life, which conditions can test and texts can hold as slots."""
    wait: Whole = Field(default=0, ge=0, le=10_000)
    """The steps of the world that pass before the story goes on."""
    go: Word | None = None
    """The scene that comes next."""
    rebirth: bool = False
    """Whether this life ends, and the next begins. After the last, the scene goes on."""


class Choice(Step):
    """A step that the player may pick."""

    key: Word
    """What ``choose`` calls it."""
    label: Text
    """What the player reads."""
    hint: Text = ""
    """A line under the label."""


class Beat(Step):
    """A step of a scene, which may go on to one of several others."""

    first: list[Step] = Field(default=[])
    """Steps of which the first that applies is taken."""
    choose: list[Choice] = Field(default=[])
    """Steps of which the player picks one, among those that apply."""

    @model_validator(mode="after")
    def _one_way_on(self) -> Self:
        given = [key for key in ("first", "choose", "wait", "go", "rebirth") if getattr(self, key)]
        if (self.first or self.choose) and len(given) > 1:
            one, other, *_ = given
            raise SettingError(f"{other} cannot go with {one}; give it a beat of its own", (other,))
        if len({each.key for each in self.choose}) < len(self.choose):
            raise SettingError("two choices have the same key", ("choose",))
        return self


class Scatter(Nested):
    """Copies of a shape, strewn over a box."""

    count: Whole = Field(ge=1, le=200)
    """How many."""
    box: tuple[Number, Number, Number, Number]
    """Left, top, right and bottom."""
    scale: tuple[Number, Number] = (1, 1)
    """The least and the greatest size."""


_Paint = Colour | dict[Word, Colour] | None


class Shape(Guarded):
    """Part of a picture 800 wide and 500 high. What is given by voice is blended by the lens."""

    refers: ClassVar = dict.fromkeys(("fill", "fade", "stroke", "opacity"), "voices")

    path: Annotated[str, Field(pattern=r"^[MmLlHhVvCcSsQqTtAaZz0-9.,\s-]+$", max_length=4000)]
    """Its outline, as the data of an SVG path."""
    fill: _Paint = None
    """Its colour, as #rrggbb."""
    fade: _Paint = None
    """Its colour at the bottom, if that differs."""
    stroke: _Paint = None
    """The colour of its outline."""
    width: Number = Field(default=1.5, gt=0, le=200)
    """The width of its outline."""
    opacity: Share | dict[Word, Annotated[Number, Field(ge=-5, le=5)]] = 1
    """From 0 to 1. A voice that is left out counts as 0."""
    blur: Number = Field(default=0, ge=0, le=100)
    """How soft its edge is."""
    motion: Literal["pulse", "flicker", "drift", "rise", "turn"] | None = None
    """How it moves."""
    pivot: tuple[Number, Number] = (400, 250)
    """The point about which it turns."""
    scatter: Scatter | None = None
    """Copies of it, in place of itself."""


class Saga(Written):
    """A story that is lived several times over, each life among what the last left behind."""

    refers: ClassVar = {"phrases": "phrase", "site": "name", "teller": "name"}

    title: Word
    """Its name."""
    lives: Whole = Field(default=5, ge=1, le=100)
    """How many lives it has."""
    inherit: bool = True
    """If false, each life starts afresh: no episodes, beliefs or marks, and attributes as they first were."""
    inherited_strength: Share = 0.7
    """The share of its strength with which a belief returns, as a Fiction."""
    patience: Whole = Field(default=0, ge=0, le=10**9)
    """The steps for which a choice stays open, before the hero makes it for the player."""
    names: Annotated[Words, Field(min_length=1)]
    """The heroes' names, in order. They come round again with a number."""
    hero: Keywords
    """The keywords of ``add`` for each life's hero."""
    drives: dict[Word, Text] = Field(default={})
    """Levels of the hero's body that choices serve, each with what it wants."""
    site: Name
    """The thing that the story is about."""
    teller: Name | None = None
    """The character whose tales are the legend."""
    scenes: dict[Word, list[Beat]] = Field(min_length=1)
    """Lists of beats, by name. Each life begins with the first; one that runs out ends the saga."""
    phrases: dict[Word, Text] = Field(default={})
    """Other words for what goes on in the hero, such as remembered or contested."""
    picture: list[Shape] = Field(default=[], max_length=300)
    """What the workbench draws, back to front."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        check_references(self, {"scene": self.scenes, "drive": self.drives, "phrase": _PHRASES})
        return self

    def phrase(self, key: str) -> str:
        return self.phrases.get(key, _PHRASES[key])

    def name_of(self, life: int) -> str:
        """The name of the hero of a life, counted from 1."""
        rounds, index = divmod(life - 1, len(self.names))
        return f"{self.names[index]} {rounds + 1}" if rounds else self.names[index]
