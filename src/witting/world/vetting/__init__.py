"""Checking a state that came from a file, since kernels trust every index that they are given.

Each part has ``FIELDS``, which say what each stored value may hold, and a ``check`` for what has to agree
between its tables. Fields are checked before the state is restored, and tables after, before any step.
"""

from witting.world.vetting.world import check_fields, check_tables

__all__ = ["check_fields", "check_tables"]
