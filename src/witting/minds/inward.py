"""What a character finds when it looks inward. Looking is no recall, and changes nothing."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from witting.core import checks
from witting.core.errors import WittingError, brief, unknown
from witting.core.names import Name
from witting.core.spelling import suggesting
from witting.memory.episode import Episode

if TYPE_CHECKING:
    from witting.memory.lens import Lens, Presentation
    from witting.memory.propositions import Belief
    from witting.minds.knowledge import Knowledge
    from witting.minds.psyche.reception import Reception
    from witting.minds.psyche.system import Psyches


@suggesting
class Inward:
    """The part of ``Me``, and of a character's handle, that reads its episodes, beliefs, emotion and lens."""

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

    def beliefs(self) -> list["Belief"]:
        """What it believes, the strongest first, and then what it has heard and contests."""
        return self._knowledge.beliefs.of(self._who)

    def believes(self, identifier: str) -> bool:
        """Whether it holds a belief."""
        found = self._knowledge.beliefs.of(self._who, checks.word(identifier, "a belief's identifier"))
        return bool(found and found[0].held)

    @property
    def receptions(self) -> list["Reception"]:
        """What it made of each belief that it heard lately, and why; oldest first."""
        return psyches.receptions(self._who) if (psyches := self._knowledge.psyches) else []

    @property
    def emotion(self) -> str | None:
        """What it feels, if it has a psyche."""
        psyches = self._knowledge.psyches
        return psyches.emotion(self._who) if psyches and psyches.has(self._who) else None

    @property
    def mood(self) -> str | None:
        """The state of its psyche's machine, if it has one."""
        psyches = self._knowledge.psyches
        return psyches.state_of(self._who) if psyches and psyches.has(self._who) else None

    def _with_voices(self) -> "Psyches":
        psyches = self._knowledge.psyches
        if not psyches or not psyches.culture.voices:
            raise WittingError(
                "a lens blends the voices of a culture, and this world has none; see set_culture"
            )
        return psyches

    @property
    def lens(self) -> "Lens":
        """The share that each voice has in how it sees, and what they are made of."""
        return self._with_voices().of(self._who).lens()

    def view_of(self, subject: Name, shares: Mapping[str, Any] | None = None) -> "Presentation":
        """What it knows of a thing, as its lens presents it; or as would one with these ``shares``."""
        psyches = self._with_voices()
        if shares is not None:
            shares = _read_shares(shares, psyches.culture.voices)
        return psyches.of(self._who).present(subject, shares)


def _read_shares(given: Any, voices: Mapping[str, Any]) -> dict[str, float]:
    if not isinstance(given, Mapping):
        raise WittingError(f"shares must map voices to numbers, not {brief(given)}")
    for name in given:
        if name not in voices:
            raise unknown("voice", name, voices)
    amounts = {name: checks.number(given.get(name, 0), f"the share of {name}", 0) for name in voices}
    if not (whole := sum(amounts.values())):
        raise WittingError("at least one voice needs a share above 0")
    return {name: amount / whole for name, amount in amounts.items()}
