"""Sounds become facts about where a kind of sound came from."""

import numpy as np

from witting.core.common import Common
from witting.core.compile import Array
from witting.core.names import SOUND
from witting.memory.facts import NO_FACT, Facts
from witting.memory.stories import HEARD
from witting.space.points import WHERE


def sound_subject(common: Common, kind: int) -> int:
    """The id of the subject that stands for a kind of sound, such as ``sound:clink``."""
    return common.names.enter(SOUND + common.symbols[kind])


def remember_sounds(common: Common, facts: Facts, heard: Array) -> None:
    """Write a location fact for each of these ``HEARD`` records; of one kind, a listener keeps the last."""
    kinds, kind_of = np.unique(heard["kind"], return_inverse=True)
    subjects = np.array([sound_subject(common, kind) for kind in kinds.tolist()])
    facts.make_room_for_stories(1)
    noted = np.full(len(heard), NO_FACT)
    noted["keeper"], noted["subject"], noted["observed"] = heard["listener"], subjects[kind_of], heard["time"]
    noted[WHERE] = heard[WHERE]
    noted["story"] = facts.stories.add(HEARD, radius=heard["radius"][0])
    facts.write(noted)
