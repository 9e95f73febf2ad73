"""What a host does to creatures, and takes from them."""

from typing import TYPE_CHECKING, Any

import numpy as np

from witting.core import checks
from witting.core.compile import Array
from witting.core.errors import WittingError, brief, unknown
from witting.core.genes import REINFORCERS
from witting.core.threads import share
from witting.minds.brain.records import NO_ACTION, NO_CONDUCT, VERB_BITS, VERB_MASK
from witting.minds.brain.settings import Brain
from witting.minds.brain.weights import find_winners
from witting.world.crowds import Crowd
from witting.world.handles import Entity
from witting.world.living import Living

if TYPE_CHECKING:
    from witting.world.engine import Engine


def _living(engine: "Engine", ids: Array) -> Living:
    living = engine.habitat.living
    if len(brainless := ids[~living.brains.among(ids)] if living else ids):
        raise WittingError(f"{brief(engine.common.names.of[brainless[0]])} has no Brain")
    if living is None:
        raise WittingError("nobody in this world has a Brain")
    return living


def stimulate(engine: "Engine", name: Any, changes: Any) -> str | None:
    """Change a creature's levels, as the outcome of its action, and return that action."""
    ids = np.array([engine.truth.things.id(name)], np.uint32)
    living = _living(engine, ids)
    ((breed, _),) = living.brains.by_breed(ids)
    if not isinstance(changes, dict):
        raise WittingError(
            f"changes must map levels to amounts, as in {{'boredom': -0.3}}, not {brief(changes)}"
        )
    known = [*breed.genome.levels, *REINFORCERS]
    for level in changes:
        if level not in known:
            raise unknown("chemical", level, known)
    amounts = {
        level: checks.number(amount, f"the change of {level}", -1, 1) for level, amount in changes.items()
    }
    actions = living.doing(ids)
    living.stimulate(breed, ids, actions, amounts)
    return None if actions[0] == NO_ACTION else breed.words(int(actions[0]))


def export_creature(creature: Entity) -> Brain:
    """A creature's genome, age, sex and all that it has learnt, as a mind to give to one in any world."""
    if not isinstance(creature, Entity):
        raise WittingError(f"export_creature takes a creature, as in world['pip'], not {brief(creature)}")
    brains = _living(creature._engine, np.array([creature._who])).brains
    status = brains.status(creature._who)
    learnt = {
        action: {drive: short if short == long else (short, long) for drive, (short, long) in weights.items()}
        for action, weights in status.weights.items()
    }
    return brains.mind_of(creature._who).but(age=status.age, learnt=learnt, dreamt=status.dreamt)


def weigh_actions(crowd: Crowd, stimulus: Any, drives: Any) -> tuple[Array, Array, Array]:
    """What each of a crowd with one genome would choose, given a row of ``stimulus`` and of ``drives``.

    The columns follow the genome's categories and drives. It returns each winner's verb and category, as
    indexes, and its score; or -1, -1 and 0 where it knows nothing of what is on offer. It changes nothing.
    """
    if not isinstance(crowd, Crowd):
        raise WittingError(f"weigh_actions takes a crowd, as from world.crowd(names), not {brief(crowd)}")
    ids = crowd._ids
    brains = _living(crowd._engine, ids).brains
    if len(breeds := [breed for breed, _ in brains.by_breed(ids)]) != 1:
        raise WittingError(f"weigh_actions takes creatures with one genome, and these have {len(breeds)}")
    weights, scripts = brains.dendrites.weights, breeds[0].scripts
    stimulus = _lobe(stimulus, "stimulus", (len(ids), len(breeds[0].categories)))
    drives = _lobe(drives, "drives", (len(ids), len(breeds[0].drives)))
    if padding := weights.short.shape[1] - drives.shape[1]:
        drives = np.pad(drives, ((0, 0), (0, padding)))
    actions, scores, untold = np.empty(len(ids), np.int64), np.empty(len(ids)), NO_CONDUCT.reshape(1)

    def job(lane: int, first: int, stop: int) -> int:
        part = slice(first, stop)
        inputs = ids[part], stimulus[part], drives[part]
        return find_winners(weights, *inputs, untold, scripts, actions[part], scores[part])

    share(job, len(ids), 400, crowd._engine.common.threads)
    none = actions == NO_ACTION
    return np.where(none, -1, actions & VERB_MASK), actions >> VERB_BITS, np.where(none, 0, scores)


def _lobe(given: Any, what: str, shape: tuple[int, int]) -> Array:
    # Single-precision rows that are in range are used as they are, with no copy.
    quick = isinstance(given, np.ndarray) and given.dtype == np.float32 and given.size
    values = given if quick and given.min() >= 0 and given.max() <= 1 else checks.numbers(given, what, 0, 1)
    if values.shape != shape:
        raise WittingError(f"{what} must have the shape {shape}, not {values.shape}")
    return np.require(values, np.float32, ("C", "W"))
