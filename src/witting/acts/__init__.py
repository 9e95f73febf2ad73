"""Intents become changes to the truth."""
