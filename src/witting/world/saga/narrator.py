"""Turning a saga's steps, and what goes on in its hero, into lines."""

from typing import TYPE_CHECKING, Any

from witting.core.names import Name
from witting.core.nested import fill
from witting.world.saga.records import Line
from witting.world.saga.settings import Step

if TYPE_CHECKING:
    from witting.world.saga.director import Director

_MOST_LINES, _MOST_ECHOES = 200, 32


class Narrator:
    def __init__(self, director: "Director") -> None:
        self._director = director

    def add(self, line: Line) -> None:
        progress = self._director.progress
        progress.lines = [*progress.lines[1 - _MOST_LINES :], line]
        progress.fresh = min(progress.fresh + 1, _MOST_LINES)

    def worded(self, text: str, speaker: Name | None = None) -> str:
        """A text with its slots filled, from the lexicon of the speaker or else of the hero."""
        if "{" not in text:
            return text
        director = self._director
        lives, who = director.progress.lives, director.hero if speaker is None else director.find(speaker)
        words = director.engine.knowledge.with_psyches().of(who._who).words() if who else {}
        own = {"hero": lives[-1].name, "life": len(lives), "forebear": lives[-2].name if lives[1:] else None}
        return fill(text, words | lives[-1].marks | own)

    def tell(self, step: Step) -> None:
        """A step's heading and text."""
        director, text, voice = self._director, step.text, None
        if step.heading:
            self.add(Line("heading", self.worded(step.heading)))
        if isinstance(text, dict):
            shares = director.hero.lens.shares if director.hero else {}
            voice = max(text, key=lambda each: shares.get(each, 0), default=None)
            text = text[voice] if voice else ""
        if not (text := self.worded(text, step.speaker)):
            return
        if step.speaker is None:
            self.add(Line("text", text, phrases=((voice, text),) if voice else ()))
        else:
            self.add(Line("speech", text, self._titled(step.speaker)))
        if step.recurrence and len(echoes := director.progress.lives[-1].echoes) < _MOST_ECHOES:
            echoes.append([step.recurrence, text])

    def show(self, step: Step) -> None:
        """What a step has the hero look at, and the legend."""
        director = self._director
        if step.look is not None and director.hero and (view := director.hero.view_of(step.look)).phrases:
            self.add(Line("look", str(view), phrases=tuple(map(tuple, view.phrases))))  # type: ignore[arg-type]
        for tale in director.legend() if step.legend else ():
            self.add(Line("legend", tale.belief.rhetoric))

    def overhear(self, kind: str, data: dict[str, Any]) -> None:
        """An event within the hero."""
        saga = self._director.saga
        if kind == "received":
            words = data["became"][1]
            self.add(Line("speech", data["rhetoric"], self._titled(data["speaker"])))
            self.add(Line("belief", "" if words == data["rhetoric"] else words, saga.phrase(data["stance"])))
        elif "episode" in data:
            episode = data["episode"]
            self.add(Line("memory", episode.subjective_overlay or episode.event, saga.phrase(kind)))

    def _titled(self, name: Name) -> str:
        name = str(self._director.named(name))
        return name[:1].upper() + name[1:]
