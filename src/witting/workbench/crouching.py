"""Crouching in a level, which is lowering one's ``height``."""

from witting.core.names import Name
from witting.workbench.run import Run
from witting.world.world import World

#: The attribute that holds a croucher's own height, or 0 if it had none. Forks and saves carry it along.
STANDING = "standing_height"
#: The share of its height that is left of someone who crouches.
_CROUCHED = 0.5


def other_stance(run: Run, name: Name) -> dict[str, float | None]:
    """The attributes with which someone who stands would crouch, or someone who crouches would stand."""
    me = run.world[name]
    height = standing = me.get("height")
    if _has_standing(run.world) and (kept := me.get(STANDING)) is not None:
        standing = kept or None
    elif height is not None:
        # A script may have had it crouch.
        with run.reading():
            start = run.recording.at(run.recording.first)
        standing = start[name].get("height") if name in start else height
    if (height or me.eye_height) < (standing or me.eye_height):
        return {"height": standing, STANDING: None}
    return {"height": (height or me.eye_height) * _CROUCHED, STANDING: height or 0}


def take_stance(world: World, name: Name, stance: dict[str, float | None]) -> None:
    if not _has_standing(world):
        world.predicate(STANDING, sensed_by=(), holds="number")
    world.set(name, **stance)


def _has_standing(world: World) -> bool:
    return STANDING in world._engine.common.predicates
