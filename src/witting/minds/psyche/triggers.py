"""The state machine that writes episodes: what a trigger waits for, and what it then does."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from witting.core.errors import SettingError
from witting.core.names import Name
from witting.core.nested import ONE_OR_MORE, Nested, loosely
from witting.core.settings import Seconds
from witting.memory.episode import Share, Text, Word, Words
from witting.memory.lens import Wanted

Stance = Literal["absorbed", "reframed", "contested", "nullified"]
_SIGNALS = ("sees", "told", "hears", "receives", "event", "does")


def _short_for(key: str) -> BeforeValidator:
    return loosely(lambda given: {key: given} if isinstance(given, str) else given, "string")


class Sought(Nested):
    """A fact to look out for."""

    refers: ClassVar = {"predicate": "predicate"}

    subject: Name | None = None
    """Whom or what it is about; by default, anything."""
    tag: Word | None = None
    """A tag that the subject appears to have."""
    predicate: Word = "location"
    """What it says of the subject."""
    value: Wanted = None
    """Its value, a list of values, or bounds such as ``{above: 0.5}``; by default, any."""

    @model_validator(mode="after")
    def _valued(self) -> Self:
        if self.value is not None and self.predicate == "location":
            raise SettingError("value needs a predicate other than location", ("value",))
        return self


class Received(Nested):
    """A belief that is heard and weighed."""

    refers: ClassVar = {"belief": "belief"}

    belief: Word | None = None
    """Its identifier; by default, any."""
    motif: Word | None = None
    """A motif that it carries."""
    stance: Annotated[list[Stance], ONE_OR_MORE] = Field(default=[])
    """What became of it: any of absorbed, reframed, contested and nullified."""


class When(Nested):
    """Conditions that all have to hold. A trigger fires as they come to, and not again until they lapse."""

    refers: ClassVar = {"emotion": "emotion", "believes": "belief"}

    sees: Annotated[Sought | None, _short_for("subject")] = None
    """It perceives this, by any sense that names things."""
    told: Annotated[Sought | None, _short_for("subject")] = None
    """It is told this fact."""
    hears: Word | None = None
    """It hears a sound of this kind."""
    receives: Annotated[Received | None, _short_for("belief")] = None
    """It hears a belief."""
    event: Word | None = None
    """Its mind reports this event, such as a guard's ``caught``, or the host has it ``experience`` one."""
    does: Word | None = None
    """An intent of this kind ends as done."""
    at: Name | None = None
    """It stands in this place."""
    state: Words = Field(default=[])
    """Its machine is in one of these states."""
    emotion: Words = Field(default=[])
    """It feels one of these."""
    believes: Words = Field(default=[])
    """It holds all of these."""
    above: dict[Word, Share] = Field(default={})
    """Levels of its body are more than this."""
    below: dict[Word, Share] = Field(default={})
    """Levels of its body are less than this."""

    @model_validator(mode="after")
    def _one_signal(self) -> Self:
        if len(given := [key for key in _SIGNALS if getattr(self, key) is not None]) > 1:
            raise SettingError(f"a trigger waits for one thing, not for {' and '.join(given)}", (given[1],))
        return self

    @property
    def is_momentary(self) -> bool:
        """Whether it waits for what is over in a step, so that twice running is twice."""
        return bool(self.told or self.receives or self.event)


class Draft(Nested):
    """An episode to be written. Its texts may hold ``{self}``, ``{subject}``, ``{value}`` and ``{seen}``."""

    refers: ClassVar = {"valence": "emotion", "belief_influence": "belief"}

    event: Word
    """What happened."""
    subjective_overlay: Text = ""
    """How it seemed. ``{seen}`` is the first phrase of the subject through the lens."""
    location: Name | None = None
    """The name of where; by default, the place in which it stands."""
    valence: Word | None = None
    """How it felt; by default, as it now feels."""
    motif: Words = Field(default=[])
    """The symbols that it carries."""
    belief_influence: Words = Field(default=[])
    """The beliefs that it leans on."""
    thread_link: Words = Field(default=[])
    """The storylines that it belongs to."""
    salience: Share = 0.5
    """How much it matters."""


class Reaction(Nested):
    """What is done within a character, in the order of these settings."""

    refers: ClassVar[dict[str, Any]] = {"feel": "emotion", "believe": "belief", "doubt": "belief"}

    feel: Word | None = None
    """Its new emotion."""
    doubt: Words = Field(default=[])
    """Beliefs that it gives up."""
    believe: Words = Field(default=[])
    """Beliefs that it takes on."""
    cue: Words = Field(default=[])
    """Motifs, threads, events or names. One episode that has any of them is recalled."""
    remember: Draft | None = None
    """An episode that it writes."""
    retell: bool = False
    """Whether it makes a belief of what it wrote, or else of what it recalled, for gossip to carry."""
    then: Word | None = None
    """The next state of its machine."""


class Trigger(Reaction):
    """One transition of the state machine."""

    when: When
    """What sets it off."""
    name: Word | None = None
    """What its episodes give as their source."""
    cooldown: Seconds = 0
    """The least time between two firings, for one character."""
