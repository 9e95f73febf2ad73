"""Speech from mouth to memory."""

from typing import TYPE_CHECKING

import numpy as np

from witting.acts.speaking import Speak
from witting.core.columns import State
from witting.core.compile import Array, kernel, steady
from witting.core.errors import WittingError, brief
from witting.core.intents import INTENT, Intent
from witting.core.names import FACTION
from witting.core.predicates import LOCATION
from witting.memory.speech import AT, BELIEVED, CONFIRMED, OWN_FACTION, RECEIPT, SOMEONE, VERDICTS, stand_at
from witting.minds.gossiping import Gossiping
from witting.minds.knowledge import Knowledge
from witting.senses.hearing import HearingSense
from witting.truth.truth import SOUND, Truth
from witting.world import teaching

if TYPE_CHECKING:
    from witting.world.engine import Engine


class Talk:
    """Carries what is in the air to its listeners. ``gossiping`` is made when it is first needed."""

    def __init__(self, truth: Truth, knowledge: Knowledge) -> None:
        self._truth, self._knowledge = truth, knowledge
        self.speak = Speak(truth, knowledge)
        self.gossiping: Gossiping | None = None
        self._awake = np.zeros(0, np.uint32)
        self._listed = -1

    def install(self) -> Gossiping:
        self.gossiping = self.gossiping or Gossiping(self._knowledge)
        return self.gossiping

    def gossip(self) -> None:
        """Let those who gossip, and are awake, make their remarks."""
        if self.gossiping:
            things = self._truth.things
            if self._listed != things.revision:
                ids = self.gossiping.members
                self._awake, self._listed = ids[things.traits["awake"][ids]], things.revision
            if len(self._awake):
                self.speak.utter(self.gossiping.choose(self._awake))

    def hear(self, hearing: HearingSense, speech: Array, remembering: bool) -> Array:
        """Bring speech to all who catch it, and return their ``HEARD`` records."""
        sounds = np.zeros(len(speech), SOUND)
        _sound_out(speech, self._truth.common.symbols.enter("speech"), sounds)
        to, ears = speech["to"], hearing.gather()
        if len(chance := np.flatnonzero(to == SOMEONE)):
            stray = sounds if len(chance) == len(sounds) else sounds.take(chance)
            to[chance] = hearing.meet(stray, speech["luck"][chance], ears)
        # Nobody hears its own sound, so what is meant for no ear is meant for the speaker's alone.
        only = np.where(to >= 0, to, speech["speaker"])
        catches = hearing.catches(sounds, np.where(speech["private"] | (to == OWN_FACTION), only, -1), ears)
        heard, receipts = hearing.heard(sounds, catches), np.zeros(len(catches), RECEIPT)
        _receive(speech, catches, self._truth.things.look, heard, receipts)
        if remembering and len(catches):
            self._deliver(speech, receipts)
        return heard

    def share(self, speech: Array) -> None:
        """Write what was meant for factions into their facts."""
        facts = self._knowledge.facts
        if not (shared := speech["to"] == OWN_FACTION).any():
            return
        factions = speech["faction"]
        if len(which := np.flatnonzero(shared & (factions >= 0))):
            receipts = np.zeros(len(which), RECEIPT)
            receipts["listener"], receipts["speech"], receipts["addressed"] = factions[which], which, True
            receipts[AT] = speech[AT][which]
            self._deliver(speech, receipts)
            moved, confirmed = (receipts["verdict"] == each for each in (BELIEVED, CONFIRMED))
            subjects, placed = speech["subject"][which], speech["predicate"][which] == LOCATION
            for faction in np.unique(factions[which]).tolist():
                its = placed & (factions[which] == faction)
                facts.follow_up(faction, subjects[its & moved], subjects[its & confirmed])

    def _deliver(self, speech: Array, receipts: Array) -> None:
        """Have the listeners weigh what reached them, which gives each receipt its verdict."""
        gossiping = self.install()
        receipts["credit"] = gossiping.credit(speech["speaker"][receipts["speech"]], receipts["listener"])
        (self._knowledge.psyches or self._knowledge.facts).take_in(speech, receipts)
        gossiping.discourage(speech, receipts)
        self._truth.count("told", len(receipts))
        self._truth.count("believed", int(np.count_nonzero(receipts["verdict"] == BELIEVED)))
        if "told" in self._truth.events.wanted:
            self._announce(speech.take(receipts["speech"]), receipts)

    def _announce(self, speech: Array, receipts: Array) -> None:
        names, predicates = self._truth.common.names.of, self._truth.common.predicates.names
        said = speech[["speaker", "subject", "predicate"]].tolist()
        taken = receipts[["listener", "verdict", "addressed"]].tolist()
        for (speaker, subject, predicate), (listener, verdict, addressed) in zip(said, taken, strict=True):
            self._truth.events.emit(
                "told",
                names[listener],
                names[subject],
                speaker=names[speaker],
                predicate=predicates[predicate],
                verdict=VERDICTS[verdict],
                overheard=not addressed,
            )

    def state(self, count: int) -> State | None:
        return self.gossiping.state(count) if self.gossiping else None

    def restore(self, state: State | None, count: int) -> None:
        if state is not None:
            self.install().restore(state, count)


@steady
@kernel
def _sound_out(speech: Array, kind: int, sounds: Array) -> None:
    for i in range(len(speech)):
        said, sound = speech[i], sounds[i]
        sound.spot, sound.x, sound.y, sound.z = said.at, said.at_x, said.at_y, said.at_z
        sound.source, sound.loudness, sound.kind = said.speaker, said.loudness, kind


@steady
@kernel
def _receive(speech: Array, catches: Array, look: Array, heard: Array, receipts: Array) -> None:
    """Add the words to each catch's ``HEARD`` record, and write its receipt."""
    for i in range(len(catches)):
        listener, said, words, receipt = catches[i].listener, speech[catches[i].sound], heard[i], receipts[i]
        words.speaker, words.to = said.speaker, said.to
        words.subject, words.predicate = said.subject, said.predicate
        receipt.listener, receipt.speech, receipt.addressed = listener, catches[i].sound, said.to == listener
        stand_at(receipt, look[listener])


def say(engine: "Engine", who: int, intent: Intent) -> bool:
    """Carry out a ``tell`` or a ``share`` for the host, and return whether there was anything to say."""
    names = engine.common.names
    teaching.check_memory(engine, who)
    for name in [intent.subject] + [intent.target] * (intent.target is not None):
        names.id(name)
    if str(intent.target).startswith(FACTION):
        raise WittingError(
            f"a faction has no ears; {brief(names.of[who])} adds to its own one's facts with share"
        )
    if intent.kind == "share" and engine.knowledge.facts.owners.keeper["faction"][who] < 0:
        raise WittingError(f"{brief(names.of[who])} has no faction to share with")
    record = np.array([engine.knowledge.agenda.encode(intent)], INTENT)
    awake = engine.truth.things.traits["awake"][who]
    return bool(awake and engine.talk.speak.say(np.array([who], np.uint32), record)[0])
