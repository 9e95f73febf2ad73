"""The arrays that hold a world: a row for each entity, or a block of rows for each."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from witting.core.compile import Array, kernel
from witting.core.errors import SaveError

#: What a part of a world needs to go on: arrays, JSON values and further states, by name.
State: TypeAlias = dict[str, Any]
#: One id, or an array of them.
Ids: TypeAlias = int | Array


def record(**fields: Any) -> np.dtype[Any]:
    """A structured dtype. List the widest fields first, and little is lost to padding."""
    return np.dtype(list(fields.items()), align=True)


def blank(dtype: Any, **fields: Any) -> Array:
    """One record, zero but for the given fields."""
    row = np.zeros((), dtype)
    for name, value in fields.items():
        row[name] = value
    return row


def as_bytes(array: Array) -> Array:
    """A view in which records are plain bytes, which NumPy copies and sorts far faster than fields."""
    return array.view(f"V{array.itemsize}") if array.dtype.names else array


def packed(array: Array) -> Array:
    """Records without their padding, which holds whatever was in memory before."""
    return array.astype(_laid_out(array.dtype, align=False), copy=False)


def padded(array: Array) -> Array:
    """Records as ``record`` lays them out. Kernels would compile anew for any other layout."""
    return array.astype(_laid_out(array.dtype, align=True)) if array.dtype.names else array


def _laid_out(dtype: np.dtype[Any], align: bool) -> np.dtype[Any]:
    if not dtype.names:
        return dtype
    return np.dtype([(name, _laid_out(dtype[name], align)) for name in dtype.names], align=align)


def stored(state: State, name: str, like: Array, length: int | None = None) -> Array:
    """Take an array from a state, checking it against the array that it replaces."""
    array = state[name]
    fits = isinstance(array, np.ndarray) and array.ndim == like.ndim and array.shape[1:] == like.shape[1:]
    if not fits or array.dtype != like.dtype or length not in (None, len(array)):
        raise SaveError(f"its array {name!r} has the wrong type or shape")
    return np.array(array, order="C")


class Columns:
    """Arrays with a row for each entity id, as attributes. Rows that were never set are blank."""

    def __init__(self, **blanks: Any) -> None:
        self._blanks = {name: np.asarray(row) for name, row in blanks.items()}
        self._room = 0
        for name, row in self._blanks.items():
            setattr(self, name, np.zeros((0, *row.shape), row.dtype))

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Array: ...

    def fit(self, count: int) -> None:
        """Make room for ids below ``count``. This may replace the arrays."""
        if count > self._room:
            self._room = max(count, self._room + self._room // 4 + 16)
            for name in self._blanks:
                self._rebuild(name)

    def widen(self, name: str, width: int) -> None:
        """Give a two-dimensional column at least ``width`` entries a row; new ones are zero."""
        row = self._blanks[name]
        if width > len(row):
            self._blanks[name] = np.zeros(width, row.dtype)
            self._rebuild(name)

    def _rebuild(self, name: str) -> None:
        old, row = getattr(self, name), self._blanks[name]
        new = np.zeros((self._room, *row.shape), row.dtype)
        if any(row.tobytes()):
            as_bytes(new)[len(old) :] = as_bytes(row)
        as_bytes(new)[tuple(map(slice, old.shape))] = as_bytes(old)
        setattr(self, name, new)

    def clear(self, ids: Ids) -> None:
        """Blank these rows."""
        for name, row in self._blanks.items():
            getattr(self, name)[ids] = row

    def state(self, count: int) -> State:
        self.fit(count)
        return {name: getattr(self, name)[:count] for name in self._blanks}

    def restore(self, state: State, count: int) -> None:
        self._room = count
        for name, row in self._blanks.items():
            # A column that begins with no entries a row is one that widens.
            if row.shape == (0,) and np.ndim(state[name]) == 2:
                row = self._blanks[name] = np.zeros(state[name].shape[1], row.dtype)
            setattr(self, name, stored(state, name, row[None], count))


#: A block: ``count`` rows from ``start`` are in use, of ``room``. A kernel that runs out sets ``need``.
HEAD = record(start="i8", count="i4", room="i4", need="i4", most="i4")


class Blocks:
    """Columns in which each owner has a block of rows of its own, which grows as it has to.

    Kernels cannot allocate. One that finds a block too small sets the head's ``need`` and leaves that
    owner's work to be done again after ``grow``.
    """

    def __init__(self, slack: float, **blanks: Any) -> None:
        self._slack = float(slack)
        self._owners = Columns(heads=blank(HEAD, most=2**31 - 1))
        self._end = 0
        self._size = 0
        self.heads = self._owners.heads
        self.columns: dict[str, Array] = {}
        for name, row in blanks.items():
            self.add_column(name, row)

    def add_column(self, name: str, row: Any) -> None:
        """Add a column of zeros whose rows are shaped like ``row``."""
        self.columns[name] = np.zeros((self._size, *np.shape(row)), np.asarray(row).dtype)

    def fit(self, count: int) -> None:
        """Make room for owners below ``count``."""
        self._owners.fit(count)
        self.heads = self._owners.heads

    def span(self, owner: int) -> slice:
        """Where an owner's rows lie in each column."""
        start, count, *_ = self.heads[owner].item()
        return slice(start, start + count)

    def rows(self, owners: Array) -> Array:
        """The indexes of all these owners' rows, owner by owner."""
        counts = self.heads["count"][owners]
        shifts = self.heads["start"][owners] - _starts(counts)
        indexes: Array = np.repeat(shifts, counts) + np.arange(counts.sum())
        return indexes

    def keep(self, owner: int, kept: Array) -> None:
        """Drop those of an owner's rows where ``kept`` is false; the others stay in order."""
        span, count = self.span(owner), int(kept.sum())
        for column in self.columns.values():
            column[span][:count] = column[span][kept]
        self.heads["count"][owner] = count

    def release(self, owners: Ids) -> None:
        """Give up these owners' blocks."""
        self._owners.clear(owners)

    def grow(self, owners: Array) -> Array:
        """Meet the ``need`` of these distinct owners, and return a mask of those that had to grow."""
        owners = np.ascontiguousarray(owners, np.int64)
        short, moves = np.empty(len(owners), np.bool_), np.empty((len(owners), 3), np.int64)
        count, end = _plan_growth(self.heads, owners, self._slack, self._end, self._size, short, moves)
        if end > self._size:
            self._repack()
        elif count:
            self._end, moves = end, moves[:count]
            for column in self.columns.values():
                _move(column, column, moves)
        return short

    def _repack(self) -> None:
        """Close the gaps, and leave a free end: a short one if few of the blocks can grow."""
        owners = np.flatnonzero(self.heads["room"])
        rooms = self.heads["room"][owners]
        total, growing = int(rooms.sum()), int(rooms[rooms < self.heads["most"][owners]].sum())
        self._end, self._size = total, total + max(growing // 8, total // 48) + 64
        starts = _starts(rooms)
        moves = np.column_stack([self.heads["start"][owners], starts, self.heads["count"][owners]])
        for name, column in self.columns.items():
            self.columns[name] = _moved(column, self._size, moves)
        self.heads["start"][owners] = starts

    def state(self, count: int) -> State:
        self.fit(count)
        counts = self.heads["count"][:count].copy()
        moves, size = np.column_stack([self.heads["start"][:count], _starts(counts), counts]), counts.sum()
        return {"count": counts} | {name: _moved(old, size, moves) for name, old in self.columns.items()}

    def restore(self, state: State, count: int | None) -> None:
        counts = stored(state, "count", self.heads["count"], count)
        self.fit(len(counts))
        heads = self.heads[: len(counts)]
        heads["count"] = heads["room"] = counts
        heads["start"] = _starts(counts)
        self._end = self._size = int(counts.sum())
        self.columns = {name: stored(state, name, old, self._size) for name, old in self.columns.items()}


def _starts(counts: Array) -> Array:
    """Where each of these runs begins, if they are laid end to end."""
    starts: Array = counts.cumsum(dtype=np.int64) - counts
    return starts


@kernel
def _plan_growth(
    heads: Array, owners: Array, slack: float, end: int, size: int, short: Array, moves: Array
) -> tuple[int, int]:
    """Give the short blocks more room and, if they all fit in ``size``, a place from the free ``end`` on.

    Returns the count of ``moves``, each a source, a target and a number of rows; and the new free end.
    """
    count = 0
    for i in range(len(owners)):
        head = heads[owners[i]]
        short[i] = head.need > head.room
        if short[i]:
            head.room = min(int(head.need + head.need * slack + 4), head.most)
            moves[count, 0], moves[count, 1], moves[count, 2] = head.start, end, head.count
            count, end = count + 1, end + head.room
    moved = 0
    for i in range(len(owners) if end <= size else 0):
        if short[i]:
            heads[owners[i]].start, moved = moves[moved, 1], moved + 1
    return count, end


def _moved(source: Array, size: int, moves: Array) -> Array:
    """A new column of ``size`` rows, which are zero but for those that are moved into it."""
    target = np.zeros((size, *source.shape[1:]), source.dtype)
    _move(source, target, moves)
    return target


def _move(source: Array, target: Array, moves: Array) -> None:
    if source.size and target.size:
        _move_bytes(source.ravel().view("u1"), target.ravel().view("u1"), moves, source.nbytes // len(source))


@kernel
def _move_bytes(source: Array, target: Array, moves: Array, width: int) -> None:
    for i in range(len(moves)):
        old, new = source[moves[i, 0] * width :], target[moves[i, 1] * width :]
        for byte in range(moves[i, 2] * width):
            new[byte] = old[byte]
