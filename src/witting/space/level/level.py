"""A level made of triangles."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np

from witting.core.checks import number
from witting.core.compile import Array
from witting.core.errors import SaveError, WittingError
from witting.core.spelling import suggesting
from witting.space.base import Space
from witting.space.diffusion import Mixing, diffuse, link_mixing
from witting.space.features import Features
from witting.space.level import fitting, rays
from witting.space.level.air import Air, find_air
from witting.space.level.berths import barred_spots
from witting.space.level.blockers import blocker_records, signature
from witting.space.level.flooring import Agent, lay_floor
from witting.space.level.geometry import Geometry
from witting.space.level.positions import SWAP, Point, first_outside, rows_of_three, triple
from witting.space.level.routing import End, LevelFlow, LevelRouter
from witting.space.level.solids import SHIFT
from witting.space.level.surface import find_spots, floor_height
from witting.space.level.tree import build_tree
from witting.space.level.voxels import Voxels, find_voxels
from witting.space.links import Links
from witting.space.points import is_one
from witting.space.routes import Route

#: What may be given along with a mesh.
LEVEL_OPTIONS = ("scale", "up", *Agent._fields)
#: How many metres outside the box round its mesh a position may be.
_MARGIN = 50.0
#: A mesh with a main region of fewer square metres than this, where less than this share of the gentle
#: ground can be stood on, is taken to be wrongly scaled.
_CRAMPED, _LEAST_SHARE = 20.0, 0.25


@suggesting
class Level(Space):
    """A triangle mesh, which never changes. Positions are ``(x, y, z)`` in metres, with y up.

    ``triangles`` are rows of three indexes into ``vertices``, wound either way. ``scale`` is metres to the
    mesh's unit. With ``up="z"``, the mesh's ``(x, y, z)`` becomes ``(x, z, -y)``. The walkable surface is
    made for an upright cylinder that steps up or down by ``climb`` metres, and takes ``slope`` degrees.
    """

    dims = 3
    vertices: Array
    triangles: Array
    agent_radius: float
    agent_height: float
    climb: float
    slope: float
    cell_size: float
    #: The level as kernels read it. Do not write to it.
    geometry: Geometry
    #: Lines that tell how the mesh was read.
    features: Features
    #: The spots of the largest stretch of floor that can be walked about, indoors by preference.
    main_spots: Array

    def __init__(
        self,
        vertices: Any,
        triangles: Any,
        *,
        scale: float | None = None,
        up: str = "y",
        agent_radius: float = 0.3,
        agent_height: float = 1.8,
        climb: float = 0.4,
        slope: float = 45,
        cell_size: float | None = None,
    ) -> None:
        agent = fitting.checked_agent(agent_radius, agent_height, climb, slope, cell_size)
        points, faces = fitting.checked_mesh(vertices, triangles, scale, up)
        fitting.check_extent(points, agent.cell_size)
        points.flags.writeable = faces.flags.writeable = False
        self.__dict__.update(agent._asdict(), vertices=points, triangles=faces)
        corners, (x, y, z) = self._corners(), self._origin.tolist()
        first, cells, links, across, down, main, share = lay_floor(corners, agent)
        area = agent.cell_size**2
        cramped = scale is None and share < _LEAST_SHARE and len(main) * area < _CRAMPED
        if cramped or len(main) * area <= agent.agent_radius**2:
            raise fitting.no_room(points, agent)
        cells["z"] += z
        body = agent.agent_radius, agent.agent_height, agent.climb
        reading = (
            f"{fitting.measure(points)}, in {len(faces):,} triangles",
            f"{len(cells) * area:,.0f} square metres can be stood on, "
            f"{len(main) * area:,.0f} of them in the main part",
            *fitting.doubt_up(corners),
        )
        nodes, planes = build_tree(corners)
        geometry = Geometry(nodes, planes, first, cells, links, x, y, z, agent.cell_size, across, down, *body)
        self.__dict__.update(geometry=geometry, main_spots=main, features=Features(reading=reading))

    def __setattr__(self, name: str, value: Any) -> None:
        raise WittingError(f"a Level never changes, so {name} cannot be set")

    def __repr__(self) -> str:
        return f"<Level of {len(self.triangles):,} triangles>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_state, (self.state(),)

    @cached_property
    def bounds(self) -> tuple[Point, Point]:
        """The least and the greatest corner of the box round the mesh."""
        return tuple(self.vertices.min(axis=0).tolist()), tuple(self.vertices.max(axis=0).tolist())

    @cached_property
    def floor(self) -> Array:
        """The centre of each cell that can be stood on, by spot."""
        geo, cells = self.geometry, self.geometry.cells
        x, z = geo.x + (cells["column"] + 0.5) * geo.cell_size, geo.y + (cells["row"] + 0.5) * geo.cell_size
        centres = np.column_stack([x, cells["z"], z])
        centres.flags.writeable = False
        return centres

    def locate(self, position: Any, what: str = "position") -> Any:
        """The nearest cell to a position, which may be off the floor, and the engine's coordinates for it."""
        spots, coords = self._located(np.array([triple(position, what)]), what, True)
        return spots.item(), coords.item(0), coords.item(1), coords.item(2)

    def locate_many(self, positions: Any, what: str = "positions") -> tuple[Array, Array]:
        """The spots of many positions, and a new array of the engine's coordinates for them."""
        return self._located(rows_of_three(positions, what), f"row {{}} of {what}", True)

    def stand(self, position: Any, what: str) -> End | None:
        """The cell that someone at a position stands in, if there is floor by its feet."""
        spots, coords = self._located(np.array([triple(position, what)]), what, False)
        return None if spots[0] < 0 else (spots.item(), coords.item(0), coords.item(1))

    def centre(self, spot: int) -> Point:
        """The position of a spot's centre, on the floor."""
        x, _, z = self.floor[spot].tolist()
        return x, floor_height(self.geometry, int(spot), x, z), z

    def sees(self, a: Any, b: Any, *, blockers: Any = ()) -> bool:
        """Whether the line between two points is clear, at any range. They are points, not feet."""
        return rays.clear(self.geometry, *self._line(blockers, a, b))

    def cast(self, a: Any, b: Any, *, blockers: Any = ()) -> float:
        """The distance from one point to the first thing on the line to another, or infinity."""
        return rays.cast(self.geometry, *self._line(blockers, a, b))

    def exposure(self, eye: Any, feet: Any, height: float = 1.6, *, blockers: Any = ()) -> float:
        """The share of a body that a point has a clear line to: its top, its middle and its ankle."""
        return rays.exposure(self.geometry, *self._line(blockers, eye, feet), number(height, "height", 0))

    def route(self, a: Any, b: Any, *, avoid: Any = None, blockers: Any = ()) -> Route | None:
        """A short route over the floor, in straight runs; ``None`` if either end has no floor near it.

        It keeps the agent's radius from walls, ledges, ``blockers``, and the positions in ``avoid``.
        """
        start, goal = self.stand(a, "the start"), self.stand(b, "the goal")
        obstacles = blocker_records(blockers)
        if avoid is not None:
            points = self.locate_many([avoid] if is_one(avoid) else avoid, "avoid")[1]
            posts = np.zeros(len(points), obstacles.dtype)
            (posts["x"], posts["y"], posts["z"]), posts["height"] = points.T, self.agent_height
            posts["round"] = posts["solid"] = True
            obstacles = np.concatenate([obstacles, posts], dtype=obstacles.dtype)
        if start is None or goal is None:
            return None
        return self._router.route(start, goal, barred_spots(self.geometry, obstacles, start[0], goal[0]))

    def flow(self, goal: Any) -> LevelFlow:
        """The way to one goal from every cell, for many walkers to share."""
        end = self.stand(goal, "the goal")
        if end is None:
            raise WittingError(f"the goal is {triple(goal, 'the goal')}, which has no floor near it")
        return LevelFlow(self, self._router, end)

    def signature(self, blockers: Any = ()) -> int:
        """A number that changes when a blocker comes, goes, or moves by a centimetre."""
        return signature(blocker_records(blockers))

    def spread(
        self, sources: Any, strength: Any = 1, *, decay: float = 0.8, min_signal: float = 0.001
    ) -> Array:
        """A field, by spot, of ``strength * decay ** metres walked``, summed over one source or many."""
        spots = self.locate_many([sources] if is_one(sources) else sources, "sources")[0]
        return self._router.field(spots, strength, decay, min_signal)

    def diffuse(self, values: Any, rate: Any, loss: Any = 0, emission: Any = 0, *, steps: int = 1) -> Array:
        """New ``values``, ``[spot]`` or ``[channel, spot]``, after mixing with four neighbours."""
        return diffuse(self._mixing, values, rate, loss, emission, steps)

    def state(self) -> dict[str, Any]:
        """All that the level is, as arrays and JSON values."""
        agent = {name: getattr(self, name) for name in Agent._fields}
        return {"kind": "level", "vertices": self.vertices, "triangles": self.triangles} | agent

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> Self:
        """Rebuild a level from its ``state()``."""
        try:
            return cls(
                state["vertices"],
                state["triangles"],
                scale=1,
                **{name: state[name] for name in Agent._fields},
            )
        except KeyError as error:
            raise SaveError(f"the saved level lacks {error}") from None
        except WittingError as error:
            raise SaveError(f"the saved level is damaged: {error}") from None

    @cached_property
    def air(self) -> Air:
        """The open space that sound goes through, as kernels read it."""
        return find_air(self._corners(), self.geometry)

    @cached_property
    def voxels(self) -> Voxels:
        """The empty space that sight leaps through, as kernels read it."""
        return find_voxels(self.geometry)

    def prepare(self) -> None:
        super().prepare()
        _ = self.air, self.voxels

    @cached_property
    def _router(self) -> LevelRouter:
        return LevelRouter(self.geometry)

    @cached_property
    def _mixing(self) -> Mixing:
        near = self.geometry.links[:, ::2]
        first, ones = np.append(0, np.cumsum((near >= 0).sum(axis=1))), np.ones((near >= 0).sum())
        return link_mixing(Links(first.astype(np.int32), near[near >= 0], ones, ones, ones, ones), "either")

    @property
    def _origin(self) -> Array:
        origin: Array = np.array(self.bounds[0])[SWAP] - (SHIFT, SHIFT, 0)
        return origin

    def _corners(self) -> Array:
        """``[triangle, corner, axis]``, in the engine's axes and from the level's corner, for precision."""
        return np.ascontiguousarray((self.vertices[:, SWAP] - self._origin)[self.triangles])

    def _line(self, blockers: Any, a: Any, b: Any) -> tuple[Array, float, float, float, float, float, float]:
        (ax, az, ay), (bx, bz, by) = triple(a, "the viewpoint"), triple(b, "the target")
        return blocker_records(blockers), ax, ay, az, bx, by, bz

    def _located(self, positions: Array, what: str, anywhere: bool) -> tuple[Array, Array]:
        coords, spots = positions.take(SWAP, axis=1), np.empty(len(positions), np.int32)
        if (row := first_outside(coords, self.bounds, _MARGIN)) >= 0:
            low, high = self.bounds
            spans = ", ".join(
                f"{axis} from {a:.10g} to {b:.10g}" for axis, a, b in zip("xyz", low, high, strict=True)
            )
            raise WittingError(
                f"{what.replace('{}', str(row), 1)} is {tuple(positions[row].tolist())}, "
                f"which is far off the map: the level has {spans}"
            )
        find_spots(self.geometry, coords, anywhere, spots)
        return spots, coords
