"""Witting timed beside its peers. Each module's ``measure(quick)`` gives ``Row`` values."""
