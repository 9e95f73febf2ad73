"""The guard: a mind that patrols, pursues what it sees, and searches for what it has lost."""

from witting.minds.guard.settings import Guard

__all__ = ["Guard"]
