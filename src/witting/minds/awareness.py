"""What a character has glimpsed, and how aware of it it is."""

from dataclasses import dataclass
from typing import Any

from witting.core.clock import NEVER, SECOND
from witting.core.meters import MeteredViews
from witting.core.names import Name
from witting.core.senses import Sight
from witting.minds.knowledge import Knowledge
from witting.space.points import position_at


@dataclass(frozen=True, slots=True)
class Glimpse:
    """What has caught a character's eye: how far it is noticed, and where and when it last showed."""

    subject: Name
    awareness: float
    position: Any
    time: float
    in_sight: bool


def glimpses(knowledge: Knowledge, who: int) -> list[Glimpse]:
    """The meters of a character whose sight takes time, the fullest first."""
    views, common = knowledge.sensed.views.get(Sight.keyword), knowledge.common
    meters = views.meters.of(who).tolist() if isinstance(views, MeteredViews) else []
    return [
        Glimpse(
            common.names.of[subject],
            level,
            position_at(common.space, spot, x, y, z),
            time / SECOND,
            since != NEVER,
        )
        for level, _, x, y, z, since, time, subject, spot, _ in sorted(
            meters, key=lambda meter: (-meter[0], meter[7])
        )
        if level > 0 or since != NEVER
    ]
