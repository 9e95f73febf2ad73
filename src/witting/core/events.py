"""Things that happened, kept for callbacks until the step is over."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from witting.core.clock import SECOND, Clock
from witting.core.errors import UserCodeError, WittingError, brief, unknown
from witting.core.names import Name

#: Each kind of event, with its plain words.
EVENTS = {
    "noticed": "{character} noticed {subject}",
    "lost": "{character} lost sense of {subject}",
    "awareness": "{character}'s awareness of {subject} {way} {level:g}",
    "heard": "{character} heard a {kind}",
    "told": "{speaker} told {character} the {predicate} of {subject}: {verdict}",
    "gone": "{character} found that {subject} was gone",
    "outcome": "{character}'s {kind}: {outcome}",
    "bumped": "{character} was stopped by {subject}",
    "door": "{subject} is now {state}",
    "consumed": "{character} {verb} from {subject}",
    "emptied": "nothing was left of {subject}",
    "fled": "{character} fled from {subject}",
    "engaged": "{character} went after {subject}",
    "caught": "{character} caught {subject}",
    "searching": "{character} began to search for {subject}",
    "gave_up": "{character} gave up the search for {subject}",
    "thought": "{character} thought: {words}",
    "used": "{character} used {subject} ({verb})",
    "disappointed": "{character} was disappointed",
    "slept": "{character} fell asleep",
    "woke": "{character} woke up",
    "said": '{character} said "{words}"',
    "gestured": "{character} made a gesture: {words}",
    "inspected": "{character} inspected {subject}",
    "pushed": "{character} pushed {subject}",
    "harmed": "{character} was harmed by {subject}",
    "died": "{character} died",
    "shied": "{character} shied away from {subject}",
    "vetoed": "{character} was held back: {reason}",
    "trusted": "{character}'s trust in {subject} is now {trust:.2f}",
    "hunger_vs_fear": "{character} wanted {subject}, but was afraid",
    "curiosity_vs_danger": "{character} was curious about {subject}, but sensed danger",
    "comfort_vs_exploration": "{character} was torn between {subject} and roaming",
    "call_vs_distrust": "{character} heard {subject} call, but was wary",
    "thought_vs_instinct": "{character} thought one thing and felt another",
    "memory_vs_need": "{character} needed {subject}, but remembered that it does harm",
    "felt": "{character} felt {emotion}",
    "remembered": "{character} will remember {episode}",
    "recalled": "{character} recalled {episode}",
    "revised": "{character}'s memory changed to {episode}",
    "received": "{character} {stance} what {speaker} said: {rhetoric}",
    "narrated": "{text}",
    "ended": "{character} {result} the game",
    "ignited": "{subject} caught fire",
    "burnt_out": "{subject} burnt out",
}


@dataclass(frozen=True, slots=True)
class Event:
    """What happened, when (in seconds), to which character, and concerning what."""

    kind: str
    time: float
    character: Name | None = None
    subject: Name | None = None
    data: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return EVENTS[self.kind].format(character=self.character, subject=self.subject, **self.data)


class Faults:
    """Failures of users' code during a step. The first is raised once the step is whole."""

    def __init__(self) -> None:
        self._first: UserCodeError | None = None
        self._count = 0

    def add(self, doing: str, character: Name | None, error: Exception) -> None:
        self._count += 1
        if self._first is None:
            cause = error if isinstance(error, WittingError) else f"{type(error).__name__}: {error}"
            self._first = UserCodeError(f"{doing} failed: {cause}", character)
            self._first.__cause__ = error

    def raise_first(self) -> None:
        if self._first is not None:
            first, others = self._first, self._count - 1
            self._first, self._count = None, 0
            if others:
                first.add_note(f"{others} more failed in the same step.")
            raise first


class Events:
    """Callbacks by kind. An event that nobody listens for is never built."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.waiting: list[Event] = []
        self.wanted: dict[str, list[Callable[[Event], object]]] = {}

    def on(self, kind: str, callback: Callable[[Event], object]) -> None:
        if not isinstance(kind, str) or kind not in EVENTS:
            raise unknown("event", kind, EVENTS)
        if not callable(callback):
            raise WittingError(f"a callback must be a function that takes the event, not {brief(callback)}")
        self.wanted.setdefault(kind, []).append(callback)

    def off(self, kind: str, callback: Callable[[Event], object]) -> None:
        if callback not in self.wanted.get(kind, ()):
            raise WittingError(f"that callback is not listening for {brief(kind)}")
        self.wanted[kind].remove(callback)
        if not self.wanted[kind]:
            del self.wanted[kind]

    def emit(self, kind: str, character: Name | None, subject: Name | None = None, /, **data: Any) -> None:
        if kind in self.wanted:
            self.waiting.append(Event(kind, self._clock.now / SECOND, character, subject, data))

    def deliver(self, faults: Faults) -> None:
        """Call the callbacks. Events that they cause in turn wait for the next step."""
        waiting, self.waiting = self.waiting, []
        for event in waiting:
            for callback in list(self.wanted.get(event.kind, ())):
                try:
                    callback(event)
                except Exception as error:
                    faults.add(f"the callback for {str(event)!r}", event.character, error)
