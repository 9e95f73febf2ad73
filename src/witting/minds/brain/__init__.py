"""A creature's brain, which learns what things do to its drives."""

from witting.minds.brain.settings import Brain

__all__ = ["Brain"]
