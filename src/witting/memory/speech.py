"""What is said, and how it reaches one listener."""

from typing import Any

from witting.core.clock import NEVER
from witting.core.columns import blank, record
from witting.core.compile import inline
from witting.memory.stories import CLAIM, copy_claim

#: In place of a listener's id: nobody in particular, someone met by chance, and the speaker's faction.
NOBODY, SOMEONE, OWN_FACTION = -1, -2, -3

#: A claim on its way ``to`` a listener from ``speaker``, who then stood ``at`` a spot and was of a
#: ``faction``. ``keeper`` and ``story`` are those of the fact behind it. ``observed`` is ``NEVER`` where a
#: spot is only said to be empty.
#: ``luck``, from 0 to under 1, settles a chance meeting, and ``idle`` marks gossip.
SPEECH = record(
    **dict.fromkeys(("at_x", "at_y", "at_z", "loudness", "luck"), "f8"),
    **CLAIM,
    **dict.fromkeys(("keeper", "subject", "story", "speaker", "faction", "to", "at"), "i4"),
    predicate="u1",
    form="u1",
    **dict.fromkeys(("private", "lie", "idle"), "?"),
)
#: The fields that say where a speaker, or a listener, stood.
AT = ["at", "at_x", "at_y", "at_z"]
NO_SPEECH = blank(SPEECH, loudness=1, gone=NEVER, spot=-1, holder=-1, faction=-1)

#: What a listener made of a report: it changed its mind, bore out what it believed, held nothing new,
#: lost to what it believed, or was not taken in.
VERDICTS = ("believed", "confirmed", "known", "doubted", "ignored")
BELIEVED, CONFIRMED, KNOWN, DOUBTED, IGNORED = range(len(VERDICTS))

#: One ``SPEECH``, by index, as it reached a listener who stood ``at`` a spot, and who was ``addressed`` or
#: overheard it. ``credit`` scales its strength.
RECEIPT = record(
    **dict.fromkeys(("credit", "at_x", "at_y", "at_z"), "f8"),
    **dict.fromkeys(("listener", "speech", "at"), "i4"),
    verdict="u1",
    addressed="?",
)


@inline
def stand_at(record: Any, place: Any) -> None:
    """Write a spot and its coordinates into the ``AT`` fields of a speech or a receipt."""
    record.at, record.at_x, record.at_y, record.at_z = place.spot, place.x, place.y, place.z


@inline
def relate(fact: Any, speech: Any) -> None:
    """Make a speech say what a ``FACT`` holds."""
    copy_claim(fact, speech)
    speech.keeper, speech.story = fact.keeper, fact.story
    speech.subject, speech.predicate = fact.subject, fact.predicate
