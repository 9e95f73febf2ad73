"""Splitting ids into groups, at a cost that does not grow with the number of groups."""

import numpy as np

from witting.core.compile import Array

#: A sort costs about as much as this many scans.
_SCANS = 16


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


class Directory:
    """Finds the ids that have a key. It sorts them only once it has been asked enough for that to pay."""

    def __init__(self, ids: Array, keys: Array) -> None:
        self._ids, self._keys, self._asked = ids, keys, 0

    def __getitem__(self, key: int) -> Array:
        """The ids with a key, in their own order, for reading only."""
        self._asked += 1
        if self._asked < _SCANS:
            return self._ids.compress(self._keys == key)
        if self._asked == _SCANS:
            order = np.argsort(self._keys, kind="stable")
            # A search for a Python int would convert narrower keys each time.
            self._ids, self._keys = self._ids[order], self._keys[order].astype(np.int64)
        return self._ids[self._keys.searchsorted(key) : self._keys.searchsorted(key, "right")]
