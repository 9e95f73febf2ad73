"""Picking the top few of many by several keys in turn, in linear time and with no hard-to-predict branch."""

from witting.core.compile import Array, inline, kernel, unsigned


@inline
def _nth_largest(keys: Array, rank: int, spare: Array) -> float:
    """The key that ``rank`` others would precede in falling order. ``spare`` holds two scratch rows."""
    count, source, one, other = len(keys), keys, spare[0], spare[1]
    while True:
        a, b, c = source[count // 4], source[count // 2], source[count - 1 - count // 8]
        if 3 * rank < count:
            pivot = max(a, b, c)
        elif 3 * rank > 2 * count:
            pivot = min(a, b, c)
        else:
            pivot = max(min(a, b), min(max(a, b), c))
        above = below = 0
        for i in range(count):
            key = source[i]
            one[unsigned(above)] = other[unsigned(below)] = key
            above += key > pivot
            below += key < pivot
        if rank < above:
            count, source = above, one
        elif rank < count - below:
            return float(pivot)
        else:
            rank, count, source = rank - (count - below), below, other


@kernel
def narrow(items: Array, keys: Array, first: int, stop: int, want: int, spare: Array) -> tuple[int, int]:
    """Bring the items with the largest keys to the front, so that ``items[:want]`` can be the chosen.

    Only ``first:stop`` is still in question, and ``keys`` holds those items' keys at the same indexes.
    Returns the range that ties, for the next key to settle; it is settled once its stop is ``want``.
    """
    least = _nth_largest(keys[first:stop], want - first - 1, spare)
    ties, ahead, level = spare[0], first, 0
    for i in range(first, stop):
        item, key = items[unsigned(i)], keys[unsigned(i)]
        items[unsigned(ahead)] = item
        ties[unsigned(level)] = item
        ahead += key > least
        level += key == least
    for i in range(level):
        items[unsigned(ahead + i)] = ties[i]
    return ahead, ahead + level
