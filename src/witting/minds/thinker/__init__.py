"""Slow thought, by a language model or by rules, which advises a mind."""
