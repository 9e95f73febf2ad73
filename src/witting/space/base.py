"""What every kind of space offers."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np

from witting.core.compile import Array
from witting.space.routes import Batch, Route, Router


class Space(ABC):
    """A layout as built. A *spot* is one of its cells or places, as an int32."""

    #: How many coordinates a position has.
    dims: int

    @property
    def axes(self) -> int:
        """How many coordinates the engine keeps beside a spot."""
        return self.dims

    @property
    def as_known(self) -> Self:
        """The space as a mind may read it."""
        return self

    def is_position(self, given: Any) -> bool:
        """Whether a list or a tuple is one position, and not several."""
        return self.dims > 0 and isinstance(given, tuple | list) and len(given) > 0 and np.isscalar(given[0])

    @abstractmethod
    def locate(self, position: Any, what: str = "position", /) -> tuple[int, float, float]:
        """The spot and coordinates of a position. ``what`` names it in an error."""

    @abstractmethod
    def locate_many(self, positions: Any, what: str = "positions", /) -> tuple[Array, Array]:
        """The spots and coordinates of many positions."""

    @abstractmethod
    def centre(self, spot: int) -> Any:
        """The position that stands for a spot."""

    @abstractmethod
    def sees(self, a: Any, b: Any) -> bool:
        """Whether nothing blocks sight between two positions."""

    @abstractmethod
    def route(self, a: Any, b: Any, *, avoid: Any = None) -> Route | None:
        """The cheapest route between two positions, or ``None``."""

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """All that the space is, as arrays and JSON values."""

    @property
    @abstractmethod
    def _router(self) -> Router: ...

    def plan(
        self,
        starts: Array,
        goals: Array,
        avoid_first: Array,
        avoid: Array,
        out: Array,
        counts: Array,
        *,
        shared: bool = False,
    ) -> None:
        """Plan for many walkers at once. All arrays are int32, and hold spots.

        Walker ``i`` keeps out of ``avoid[avoid_first[i]:avoid_first[i + 1]]``, its own start aside, and may
        step out of a wall. ``out[i]`` receives as many of its waypoints as fit: turning points on a grid,
        else places. ``counts[i]`` is their number: 0 if it has arrived, and -1 if there is no route.
        ``shared`` answers from flow fields, which pays when many walkers have one goal.
        """
        self._router.plan(Batch(starts, goals, avoid_first, avoid, out, counts), shared)

    def prepare(self) -> None:
        """Build the tables and compile the code for ``plan`` now, so that no later frame has to."""
        none = np.empty(0, np.int32)
        self._router.prepare(Batch(none, none, np.zeros(1, np.int32), none, np.empty((0, 1), np.int32), none))
