"""A forager's settings."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from witting.core.senses import Hearing, Sight, Smell
from witting.core.settings import Lifetime, Number, Seconds
from witting.memory.settings import Memory
from witting.minds.knowledge import Knowledge
from witting.minds.system import Mind, MindSystem


class Forager(Mind):
    """Eats, drinks, rests, shelters, explores and inspects, and learns what does it good or harm.

    It lives on a grid, and at each decision takes one step north, south, east or west, or stays to act.
    """

    keyword = "forager"
    needs_floor = needs_grid = True

    interval: Lifetime = Field(default=0.5, ge=0.001, le=3600)
    """The seconds between decisions, and so for a step of one cell."""
    peckish_at: Number = Field(default=0.3, ge=0, le=1)
    """The hunger or thirst, from 0 to 1, below which it passes food and water by."""
    caution: Number = Field(default=0.5, ge=0, le=5)
    """What a threat counts for against a desire, when it has no fear. Its fear is added to this."""
    curiosity: Number = Field(default=1, ge=0, le=5)
    """How much it cares for what is new, and for exploring."""
    hesitation: Seconds = Field(default=1, le=3600)
    """The seconds for which it stops short when it is torn, or spoken to."""
    patience: Seconds = 20
    """The seconds for which it leaves alone something that it shied from, or could not reach."""
    learns: bool = True
    """Whether it forms opinions of the kinds of object that it meets."""
    learning_rate: Number = Field(default=0.3, ge=0, le=1)
    """The share of the way that a kind's valence moves towards the outcome of each encounter."""
    trust: Number = Field(default=0.4, ge=0, le=1)
    """Its trust, from 0 to 1, in someone that it has no opinion of."""
    trust_rate: Number = Field(default=0.2, ge=0, le=1)
    """The share of the way that trust moves to 1 when answering a call does it good, or to 0 after harm."""
    arbiter: bool = True
    """Whether it vetoes what it knows to be lethal, nearing a threat in terror, and advice in dire need."""

    def equipment(self, space: Any) -> dict[str, Any]:
        senses = [Sight(range=6 * space.cell_size), Hearing(range=20 * space.cell_size), Smell()]
        return {"senses": senses, "memory": Memory(capacity=64, refresh=30), "vitals": {}}

    def declares(self) -> tuple[str, ...]:
        from witting.minds.forager.records import OPINIONS

        return OPINIONS

    def doubts(self, character: Any, space: Any) -> Iterator[str]:
        if not any(isinstance(sense, Sight) for sense in character.senses):
            yield "is a Forager with no Sight, so it cannot find what it smells"

    @classmethod
    def system(cls, knowledge: Knowledge) -> MindSystem:
        from witting.minds.forager.system import ForagerMinds

        return ForagerMinds(knowledge)
