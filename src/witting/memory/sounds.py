"""Sounds become facts about where a kind of sound came from."""

import numpy as np

from witting.core.common import Common
from witting.core.compile import Array
from witting.core.names import SOUND
from witting.memory.facts import NO_FACT, Facts
from witting.memory.stories import HEARD
from witting.space.points import WHERE


def sound_subjects(common: Common, kinds: Array) -> Array:
    """The id of the subject that stands for each of these kinds of sound, such as ``sound:clink``."""
    distinct = sorted(set(kinds.tolist()))
    subjects = np.array([common.names.enter(SOUND + common.symbols[kind]) for kind in distinct], np.int32)
    return subjects.take(np.array(distinct).searchsorted(kinds))


def remember_sounds(common: Common, facts: Facts, heard: Array) -> None:
    """Write a location fact for each of these ``HEARD`` records; of one kind, a listener keeps the last."""
    subjects = sound_subjects(common, heard["kind"])
    facts.make_room_for_stories(1)
    noted = NO_FACT.repeat(len(heard))
    noted["keeper"], noted["subject"], noted["observed"] = heard["listener"], subjects, heard["time"]
    noted[WHERE] = heard[WHERE]
    noted["story"] = facts.stories.add(HEARD, radius=heard["radius"][0])
    facts.write(noted)
