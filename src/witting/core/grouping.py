"""Splitting ids into groups, at a cost that does not grow with the number of groups."""

import numpy as np

from witting.core.compile import Array


def groups(ids: Array, keys: Array) -> list[tuple[int, Array]]:
    """Each distinct key, in order, with the ids that have it, in their own order."""
    if not len(ids) or (keys == keys[0]).all():
        return [(int(keys[0]), ids)] if len(ids) else []
    order = np.argsort(keys, kind="stable")
    ids, keys = ids[order], keys[order]
    starts = np.flatnonzero(np.diff(keys, prepend=keys[0] - 1)).tolist()
    return [
        (keys.item(start), ids[start:stop]) for start, stop in zip(starts, [*starts[1:], None], strict=True)
    ]
