"""Free speech and gestures: from whoever makes them to those who hear or see them."""

import math
import re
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
_UTTERANCE = record(loudness="f8", reach="f8", speaker="i4", text="i4", gesture="i4", tone="u1")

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
            self.waiting.append((loudness, 0.0, who, self._engine.common.symbols.enter(text), 0, tone))
            self._engine.truth.sounds.append(self._sound(who, loudness))

    def gesture(self, who: int, kind: str) -> None:
        tone, reach = GESTURES[kind]
        self.waiting.append((1.0, reach, who, 0, self._engine.common.symbols.enter(kind), tone))

    def _sound(self, who: int, loudness: float) -> Array:
        truth, sound = self._engine.truth, np.zeros(1, SOUND)
        truth.things.settle()
        sound[WHERE], sound["loudness"], sound["source"] = truth.things.look[who][WHERE].item(), loudness, who
        sound["kind"] = truth.common.symbols.enter("voice")
        return sound

    def deliver(self) -> None:
        """Call it once the senses have run."""
        engine, waiting, self.waiting = self._engine, self.waiting, []
        names, symbols, address = engine.common.names.of, engine.common.symbols, self._encounters.address
        for loudness, reach, speaker, text, gesture, tone in waiting:
            if not engine.truth.things.exists(speaker):
                continue
            event, words = "said" if text else "gestured", symbols[text or gesture]
            engine.truth.events.emit(event, names[speaker], words=words, tone=TONES[tone])
            ids, spots, levels = self._hearers(speaker, loudness) if text else self._watchers(speaker, reach)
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

    def _hearers(self, speaker: int, loudness: float) -> tuple[Array, Array, Array]:
        """A voice at the edge of earshot is half as loud."""
        hearing = self._sense(Hearing.keyword)
        if not (hearing and len(hearing.awake)):
            return np.zeros(0, np.int64), np.zeros(0), np.zeros(0)
        sound = self._sound(speaker, loudness)
        heard = hearing.heard(sound, hearing.catches(sound))
        ids = heard["listener"]
        earshot = np.maximum(hearing.roster.settings["range"][ids] * loudness, 1e-9)
        return (
            ids,
            heard["spot"],
            min(loudness, 1) * (1 - np.minimum(self._away(ids, speaker) / earshot, 1) / 2),
        )

    def _watchers(self, speaker: int, reach: float) -> tuple[Array, Array, Array]:
        sight, space = self._sense(Sight.keyword), self._engine.common.space
        pairs = sight.views.pairs() if sight else np.zeros(0, np.int64)
        ids = pairs[pairs & 0xFFFFFFFF == speaker] >> 32
        ids = ids[self._away(ids, speaker) <= reach * pace_of(space)]
        return ids, self._engine.truth.things.look["spot"][speaker], np.ones(len(ids))

    def _away(self, ids: Array, speaker: int) -> Array:
        look = self._engine.truth.things.look
        away: Array = np.sqrt(sum((look[axis][ids] - look[axis][speaker]) ** 2 for axis in "xyz"))
        return away

    def state(self) -> State:
        return {"waiting": np.array(self.waiting, _UTTERANCE)}

    def restore(self, state: State) -> None:
        self.waiting = stored(state, "waiting", np.zeros(0, _UTTERANCE)).tolist()
