"""Truth becomes percepts."""
