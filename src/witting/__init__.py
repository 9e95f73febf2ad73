"""Witting: characters who know only what they have sensed."""
