"""What a character finds when it looks inward. Looking is no recall, and changes nothing."""

from typing import TYPE_CHECKING

from witting.core import checks
from witting.core.spelling import suggesting
from witting.memory.episode import Episode

if TYPE_CHECKING:
    from witting.minds.knowledge import Knowledge


@suggesting
class Inward:
    """The part of ``Me``, and of a character's handle, that reads its episodes."""

    __slots__ = ()
    _knowledge: "Knowledge"

    @property
    def _who(self) -> int:
        raise NotImplementedError

    def episodes(self, limit: int | None = None, *, motif: str | None = None) -> list[Episode]:
        """Its episodes, the most prominent first: at most ``limit``, of those with this ``motif``."""
        limit = None if limit is None else checks.whole(limit, "limit", 0)
        if motif is None:
            return self._knowledge.episodes.of(self._who, limit)
        checks.word(motif, "motif")
        return [each for each in self._knowledge.episodes.of(self._who) if motif in each.motif][:limit]
