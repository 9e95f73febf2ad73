"""Free speech and gestures: from whoever makes them to those who hear or see them."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core import checks
from witting.core.columns import State, record, stored
from witting.core.compile import Array
from witting.core.encounters import CALL, OTHER, PRAISE, SCOLD, TONES, Encounters
from witting.core.errors import WittingError, unknown
from witting.core.senses import Hearing, Sight
from witting.minds.advice import SPOKEN_TO
from witting.space.points import WHERE, pace_of
from witting.truth.truth import SOUND

if TYPE_CHECKING:
    from witting.world.engine import Engine

LONGEST_SPEECH = 500
#: Each gesture's tone, and how many cells away it counts.
GESTURES = {
    "beckon": (CALL, math.inf),
    "pet": (PRAISE, 1.5),
    "shoo": (SCOLD, math.inf),
    "wave": (OTHER, math.inf),
}
#: What a tone at full loudness does to a listener's body.
_STIRRINGS = {PRAISE: {"comfort": 0.1, "fear": -0.1}, SCOLD: {"comfort": -0.1, "fear": 0.3}}
_UTTERANCE = record(
    **dict.fromkeys(("x", "y", "z", "loudness", "reach"), "f8"),
    **dict.fromkeys(("spot", "speaker", "text", "gesture"), "i4"),
    tone="u1",
)
#: Who took an utterance in, the spot that each takes it to be from, and how strongly.
_Audience = tuple[Array, Array, Array]

_DENIAL = r"(?:not|never|don'?t|isn'?t|aren'?t)"
_KIND = r"(?:good|well done|clever|nice|lovely|love|sweet(?:ie|heart)|bravo|great|brave|thanks?|yes|yay|cute)"
_HARSH = r"(?:bad|naughty|stupid|hate|nasty|angry)"
_CALLING = r"(?:come|c'?mere|here|hey|follow|this way|dinner|closer)"
#: The first pattern that is found gives the tone.
_PATTERNS = (
    (PRAISE, rf"{_DENIAL} (?:\w+ ){{0,2}}(?:{_HARSH}|afraid|scared|worry|hurt)(?!.*\b{_CALLING}\b)"),
    (SCOLD, r"^\W*no|stop|shoo|scram|(?:go|get|keep|stay) (?:away|out|off|lost|back)|leave (?:it|that|me)"),
    (SCOLD, rf"{_HARSH}|{_DENIAL} (?:\w+ ){{0,2}}(?:{_KIND}|{_CALLING}|eat|touch|do)"),
    (CALL, _CALLING),
    (PRAISE, _KIND),
)


def tone_of(text: str) -> int:
    """How some English words sound to a creature that does not understand them."""
    words = " ".join(text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())
    return next((tone for tone, pattern in _PATTERNS if re.search(rf"(?<!\w)(?:{pattern})\b", words)), OTHER)


def read_speech(text: Any, loudness: Any, tone: Any) -> tuple[str, float, int]:
    if len(checks.word(text, "what is said")) > LONGEST_SPEECH:
        raise WittingError(f"what is said may be at most {LONGEST_SPEECH} characters, not {len(text):,}")
    if tone is not None and (not isinstance(tone, str) or tone not in TONES):
        raise unknown("tone", tone, TONES)
    return text, checks.number(loudness, "loudness", 0), tone_of(text) if tone is None else TONES.index(tone)


def read_gesture(kind: Any) -> str:
    if not isinstance(kind, str) or kind not in GESTURES:
        raise unknown("gesture", kind, GESTURES)
    return kind


class Voices:
    """What has been said or signed, and will be heard or seen in the next step."""

    def __init__(self, engine: "Engine", encounters: Encounters) -> None:
        self._engine, self._encounters = engine, encounters
        self.waiting: list[tuple[Any, ...]] = []

    def say(self, who: int, text: str, loudness: float, tone: int) -> None:
        if loudness:
            self._add(who, loudness, 0.0, self._engine.common.symbols.enter(text), 0, tone)
            self._engine.truth.sounds.append(self._sounds(np.array(self.waiting[-1:], _UTTERANCE)))

    def gesture(self, who: int, kind: str) -> None:
        tone, reach = GESTURES[kind]
        self._add(who, 1.0, reach, 0, self._engine.common.symbols.enter(kind), tone)

    def _add(self, who: int, loudness: float, reach: float, text: int, gesture: int, tone: int) -> None:
        things = self._engine.truth.things
        things.settle()
        spot, x, y, z = things.look[who][WHERE].item()
        self.waiting.append((x, y, z, loudness, reach, spot, who, text, gesture, tone))

    def _sounds(self, speech: Array) -> Array:
        sounds = np.zeros(len(speech), SOUND)
        sounds[[*WHERE, "loudness", "source"]] = speech[[*WHERE, "loudness", "speaker"]]
        sounds["kind"] = self._engine.common.symbols.enter("voice")
        return sounds

    def deliver(self) -> None:
        """Call it once the senses have run."""
        engine, waiting, self.waiting = self._engine, np.array(self.waiting, _UTTERANCE), []
        names, symbols, address = engine.common.names.of, engine.common.symbols, self._encounters.address
        spoken = waiting["text"] != 0
        hearers, watchers = self._hearers(waiting[spoken]), self._watchers(waiting[~spoken])
        for *_, speaker, text, gesture, tone in waiting.tolist():
            ids, spots, levels = next(hearers if text else watchers)
            if not (text or engine.truth.things.exists(speaker)):
                continue
            event, words = "said" if text else "gestured", symbols[text or gesture]
            engine.truth.events.emit(event, names[speaker], words=words, tone=TONES[tone])
            address[ids] = 0, engine.common.clock.now, speaker, 0, text, gesture, tone
            address["loudness"][ids], address["spot"][ids] = levels, spots
            engine.knowledge.advice.stir(ids, SPOKEN_TO, speaker)
            bodies = engine.truth.bodies
            for name, change in _STIRRINGS.get(tone, {}).items():
                if name in bodies.names:
                    column = bodies.index(name)
                    moved = bodies.level[ids, column] + change * levels * bodies.has[ids, column]
                    bodies.level[ids, column] = np.clip(moved, 0, 1)

    def _sense(self, keyword: str) -> Any:
        engine = self._engine
        return (
            engine.perception.senses.get(keyword) if engine.on["perception"] and engine.on[keyword] else None
        )

    def _hearers(self, speech: Array) -> Iterator[_Audience]:
        """Each audience, from where the words were said. A voice at the edge of earshot is half as loud."""
        hearing, look = self._sense(Hearing.keyword), self._engine.truth.things.look
        if not (hearing and len(hearing.awake)):
            yield from [(np.zeros(0, np.int64), np.zeros(0), np.zeros(0))] * len(speech)
            return
        catches = hearing.catches(sounds := self._sounds(speech))
        catches = catches.take(np.argsort(catches["sound"], kind="stable"))
        ids, spots, made = catches["listener"], hearing.heard(sounds, catches)["spot"], catches["sound"]
        loudness = speech["loudness"][made]
        earshot = np.maximum(hearing.roster.settings["range"][ids] * loudness, 1e-9)
        away = np.sqrt(sum((look[axis][ids] - speech[axis][made]) ** 2 for axis in "xyz"))
        levels = np.minimum(loudness, 1) * (1 - np.minimum(away / earshot, 1) / 2)
        for first, stop in pairwise(np.searchsorted(made, np.arange(len(speech) + 1)).tolist()):
            yield ids[first:stop], spots[first:stop], levels[first:stop]

    def _watchers(self, gestures: Array) -> Iterator[_Audience]:
        """Each gesture's audience: those who see its maker now."""
        sight, things = self._sense(Sight.keyword), self._engine.truth.things
        pairs = sight.views.pairs() if sight else np.zeros(0, np.int64)
        pairs = pairs[np.isin(pairs & 0xFFFFFFFF, gestures["speaker"])]
        pairs = np.sort(pairs << 32 | pairs >> 32)
        for maker, reach in gestures[["speaker", "reach"]].tolist():
            first, stop = np.searchsorted(pairs, [maker << 32, (maker + 1) << 32])
            ids = pairs[first:stop] & 0xFFFFFFFF
            ids = ids[things.apart(ids, maker) <= reach * pace_of(self._engine.common.space)]
            yield ids, things.look["spot"][maker], np.ones(len(ids))

    def state(self) -> State:
        return {"waiting": np.array(self.waiting, _UTTERANCE)}

    def restore(self, state: State) -> None:
        self.waiting = stored(state, "waiting", np.zeros(0, _UTTERANCE)).tolist()
