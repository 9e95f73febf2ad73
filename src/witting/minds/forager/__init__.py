"""The forager: a creature's fast mind, torn between its needs, its fears and what it remembers."""

from witting.minds.forager.settings import Forager

__all__ = ["Forager"]
