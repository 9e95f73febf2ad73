"""Telling and sharing."""

import math

import numpy as np

from witting.acts.act import Act
from witting.core.clock import NEVER
from witting.core.compile import Array, kernel, wide
from witting.core.intents import DONE, FAILED, SHARE
from witting.core.percepts import DOOR, PLACE
from witting.core.predicates import ABSENT, LOCATION, MOST_PREDICATES
from witting.memory.ledger import FACT, Ledger
from witting.memory.recall import recall
from witting.memory.speech import OWN_FACTION, SPEECH, relate, stand_at
from witting.memory.stories import copy_claim


class Speak(Act):
    """It is done once said, since a speaker cannot tell who heard. It fails with nothing to say."""

    def perform(self, ids: Array) -> None:
        self.agenda.outcome[ids] = np.where(self.say(ids, self.agenda.intent.take(ids)), DONE, FAILED)

    def say(self, ids: Array, intents: Array) -> Array:
        """Have each say what its ``INTENT`` holds, and return a mask of those who could."""
        facts, things = self.knowledge.facts, self.truth.things
        things.settle()
        speech, able = np.zeros(len(ids), SPEECH), np.zeros(len(ids), np.bool_)
        found, now = np.zeros(MOST_PREDICATES, FACT), self.truth.common.clock.now
        _compose(facts.ledger, facts.owners.own, ids, intents, things.look, now, found, speech, able)
        self.utter(speech.compress(able))
        return able

    def utter(self, speech: Array) -> None:
        """Put ``SPEECH`` records in the air where their speakers stand, to be heard in the next step."""
        if len(speech):
            self.truth.things.settle()
            _place_speakers(speech, self.truth.things.look, self.knowledge.facts.owners.keeper)
            self.knowledge.facts.air.append(speech)


@kernel
def _place_speakers(speech: Array, look: Array, keepers: Array) -> None:
    for said in speech:
        stand_at(said, look[said.speaker])
        said.faction = keepers[said.speaker].faction


@kernel
def _compose(
    ledger: Ledger,
    minded: Array,
    ids: Array,
    intents: Array,
    look: Array,
    now: int,
    found: Array,
    speech: Array,
    able: Array,
) -> None:
    """A claim that is not from memory passes for a first-hand observation made just now."""
    for i in range(len(ids)):
        who, intent, said = wide(ids[i]), intents[i], speech[i]
        subject, placed, sharing = wide(intent.subject), intent.predicate == LOCATION, intent.kind == SHARE
        if subject < 0 or minded[who] < 0 or (sharing and ledger.keepers[who].faction < 0):
            continue
        said.spot, said.holder, said.gone, known = -1, -1, NEVER, False
        for n in range(recall(ledger, who, subject, -1, now, found)):
            if found[n].predicate == intent.predicate:
                relate(found[n], said)
                known = True
                break
            copy_claim(found[n], said)
        if subject == who or (subject < len(look) and look[subject].shows & (DOOR | PLACE)):
            thing = look[subject]
            said.spot, said.x, said.y, said.z = thing.spot, thing.x, thing.y, thing.z
            if subject == who:
                said.guise, said.holder = look[who].guise, look[who].holder

        stated = intent.to >= 0 if placed else intent.form != ABSENT
        if not (known or stated or (placed and subject == who)):
            continue
        if intent.gone and known and (not stated or intent.to == said.spot):
            said.gone = now if said.gone == NEVER else said.gone
        elif stated or not known or (placed and subject == who):
            said.keeper, said.story, said.lie = who, 0, stated
            said.observed, said.value, said.form = NEVER if intent.gone else now, 0.0, intent.form
            if not placed:
                said.value = intent.x
            else:
                said.gone = now if intent.gone else NEVER
                if stated:
                    said.spot, said.x, said.y, said.z = intent.to, intent.x, intent.y, intent.z
                    said.holder = -1
        if not placed:
            said.gone = NEVER
        said.subject, said.predicate, said.guise = subject, intent.predicate, intent.what or said.guise
        said.speaker, said.to, said.private = who, OWN_FACTION if sharing else intent.target, intent.private
        said.loudness = 1.0 if math.isnan(intent.amount) else intent.amount
        able[i] = said.loudness > 0
