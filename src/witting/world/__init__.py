"""The world: its tick, its handles and its saves."""

from witting.world.world import World

__all__ = ["World"]
