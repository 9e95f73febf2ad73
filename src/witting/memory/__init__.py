"""Percepts become facts, which fade, and can be recalled."""
