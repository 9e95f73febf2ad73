"""What the host can do to a character's inner life."""

from typing import TYPE_CHECKING, Any

from witting.core.spelling import suggesting
from witting.memory.episode import Episode
from witting.minds.inward import Inward
from witting.space.points import WHERE
from witting.world import teaching
from witting.world.journal import journalled

if TYPE_CHECKING:
    from witting.world.engine import Engine


@suggesting
class Inner(Inward):
    """The part of a character's handle that writes its episodes."""

    __slots__ = ()
    _engine: "Engine"

    @journalled
    def remember(self, event: str = "", **fields: Any) -> Episode | None:
        """Give it an episode that happens here and now, with any fields of ``Episode``, and return that."""
        engine, who = self._engine, self._who
        teaching.check_memory(engine, who)
        episode, things = Episode(**fields, **{"event": event} if event else {}), engine.truth.things
        things.settle()
        return engine.knowledge.episodes.add(who, episode, things.look[who][WHERE].item())
