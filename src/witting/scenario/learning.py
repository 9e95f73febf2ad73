"""``learning``: who can be steered in a scenario, what they observe and can do, and what they are paid."""

from typing import Any, Literal

from pydantic import Field

from witting.core.errors import WittingError, unknown
from witting.core.events import EVENTS
from witting.core.settings import Distance, Number, Settings, Whole
from witting.scenario.document import Document
from witting.scenario.shapes import mapping
from witting.world.awaiting import check_awaited

MOST_KINDS = 32
#: Each cause of a reward, and the keys that go only with it.
_CAUSES = {
    "event": {"role", "other", "where"},
    "level": {"at_least", "at_most", "change"},
    "near": {"within"},
    "perceived_by": set(),
}


class Reward(Settings):
    """One part of an agent's reward. With no cause, it is paid for each second that the agent lasts."""

    gives: Number = 0
    """What it pays: for each event, or for each second that its cause holds, or whole with once or ends."""
    once: bool = False
    """Pay only the first time; for an event or near, the first time with each other thing."""
    ends: bool = False
    """Whether the agent's episode ends with it."""
    event: str | None = None
    """A kind of event."""
    role: Literal["character", "subject"] = "character"
    """The agent's part in the event."""
    other: str | None = None
    """A tag or name that the other one in the event must have."""
    where: dict[str, Any] | None = None
    """Values that the event's data must have."""
    level: str | None = None
    """A level of the agent's body, which multiplies the pay unless it is given a bound."""
    at_least: Number | None = None
    """The level's lower bound."""
    at_most: Number | None = None
    """The level's upper bound."""
    change: bool = False
    """Pay for each unit that the level rises, and the opposite as it falls."""
    near: str | None = None
    """A tag or name of things that the agent is truly near to."""
    within: Distance = 1
    """How near, in cells or metres. Among places, it is the same place."""
    perceived_by: str | None = None
    """A tag or name of characters who perceive the agent."""


class Learning(Settings):
    """How a scenario is an environment for reinforcement learning."""

    agents: list[str | int] | None = None
    """Names or tags of those who are steered. By default a hero, a player or intruder, or else all."""
    ticks_per_action: Whole = Field(default=1, ge=1, le=10_000)
    """How many of the world's steps an action is held for."""
    kinds: list[str] | None = Field(default=None, max_length=MOST_KINDS)
    """Tags or names that observations have room for, or door, sound or other. By default, the commonest."""
    each: Whole = Field(default=2, ge=1, le=64)
    """How many subjects of each kind an observation holds."""
    attributes: list[str] | None = None
    """Predicates whose believed numbers and flags are observed. By default, those that things have."""
    acts: list[dict[str, Any]] | None = None
    """Actions besides moving: an Intent's keywords, with a kind as target. By default, the world's acts."""
    reward: list[Reward] | None = None
    """The parts that are added up."""


def read_learning(document: Document) -> Learning:
    for keys, given in document.items("learning", "reward"):
        with document.blaming(keys):
            _check_reward(Reward.of(mapping(given)))
    with document.blaming(("learning",)):
        return Learning.of(mapping(document.data.get("learning")))


def _check_reward(reward: Reward) -> None:
    causes = [cause for cause in _CAUSES if getattr(reward, cause) is not None]
    if len(causes) > 1:
        raise WittingError(f"a reward has one cause, and this has {' and '.join(causes)}")
    for cause, keys in _CAUSES.items():
        if cause not in causes and (strays := sorted(keys & reward.model_fields_set)):
            raise WittingError(f"{strays[0]} goes with {cause}")
    if reward.event is not None and reward.event not in EVENTS:
        raise unknown("event", reward.event, EVENTS)
    if reward.event is not None:
        check_awaited(reward.event, reward.role, reward.where or ())
    bounded = reward.at_least is not None or reward.at_most is not None
    if bounded and reward.change:
        raise WittingError("change takes no at_least or at_most")
    if (reward.once or reward.ends) and (not causes or (causes == ["level"] and not bounded)):
        raise WittingError("once and ends need a cause that can fail to hold, such as a level with at_least")
