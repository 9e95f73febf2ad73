"""Checking a mesh, and bringing it into metres with y up."""

import math
from typing import Any

import numpy as np

from witting.core.checks import number
from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.space.level.flooring import Agent
from witting.space.level.positions import SWAP, rows_of_three
from witting.space.level.tree import normals

MOST_BYTES = 2**29
MOST_TRIANGLES = 2_000_000
MOST_COLUMNS = 6_000_000
_MOST_ACROSS = 65_000
#: Beyond this many metres from the origin, a double no longer holds a position to the micrometre.
_FARTHEST = 1e9
#: A mesh that is taller than this, and whose middling edge is longer than half of it, is not in metres.
_TOWERING = 100.0
SCALE_ADVICE = "Witting works in metres: give scale=0.01 for centimetres, or 0.0254 for inches"


def checked_agent(radius: Any, height: Any, climb: Any, slope: Any, cell_size: Any) -> Agent:
    """Cells are half the radius wide, unless that is very fine or very coarse."""
    radius, height = number(radius, "agent_radius", 0, 100), number(height, "agent_height", 0.05, 100)
    climb = number(climb, "climb", 0)
    if climb >= height:
        raise WittingError(f"climb is {climb:g}, but must be less than agent_height, which is {height:g}")
    size = (
        min(max(radius / 2, 0.1), height / 2)
        if cell_size is None
        else number(cell_size, "cell_size", 0.01, 100)
    )
    if radius > 50 * size:
        raise WittingError(f"cell_size is {size:g}, but must be at least a fiftieth of agent_radius")
    return Agent(radius, height, climb, number(slope, "slope", 0, 85), size)


def checked_mesh(vertices: Any, triangles: Any, scale: Any, up: Any) -> tuple[Array, Array]:
    """The vertices that are in use, in metres with y up, and the triangles that have an area."""
    points, faces = rows_of_three(vertices, "vertices"), rows_of_three(triangles, "triangles")
    check_count(len(faces))
    if len(bad := np.argwhere((faces < 0) | (faces >= len(points)) | (faces != np.floor(faces)))):
        raise WittingError(
            f"triangle {bad[0, 0]} names vertex {faces[tuple(bad[0])]:g}, "
            f"but the mesh has {len(points)} vertices"
        )
    if not isinstance(up, str) or up.lower() not in ("y", "z"):
        raise WittingError(f"up must be 'y' or 'z', not {brief(up)}")
    used, faces = np.unique(faces.astype(np.int64), return_inverse=True)
    points, faces = points[used], faces.reshape(-1, 3)
    if up.lower() == "z":
        points = points[:, SWAP] * (1, 1, -1)
    factor = 1 if scale is None else number(scale, "scale", 1e-9, 1e9)
    if np.abs(points).max(initial=0) > _FARTHEST / factor:
        raise WittingError(f"the mesh reaches beyond {_FARTHEST:,.0f} m from the origin. {SCALE_ADVICE}")
    points = points * factor + 0.0
    corners = points[faces]
    faces = faces[normals(corners)[1] > 1e-12 * np.ptp(corners, axis=1).max(axis=1, initial=0)]
    if not len(faces):
        raise WittingError("the mesh is empty: it has no triangle with an area")
    edges = corners - np.roll(corners, 1, axis=1)
    if (
        scale is None
        and np.ptp(points[:, 1]) > _TOWERING
        and np.median(np.linalg.norm(edges, axis=2)) > _TOWERING / 2
    ):
        raise WittingError(
            f"{measure(points)}, so its scale looks wrong. {SCALE_ADVICE}; scale=1 takes it as it is"
        )
    return points, faces.astype(np.int32)


def check_count(triangles: int) -> None:
    if triangles > MOST_TRIANGLES:
        raise WittingError(f"the mesh is too large: the limit is {MOST_TRIANGLES:,} triangles")


def check_extent(points: Array, cell_size: float) -> None:
    """Refuse a mesh that covers too many cells, before any is made."""
    across, _, down = np.ptp(points, axis=0) / cell_size + 1
    if across * down > MOST_COLUMNS or max(across, down) > _MOST_ACROSS:
        enough = (
            1.05 * cell_size * max(math.sqrt(across * down / MOST_COLUMNS), max(across, down) / _MOST_ACROSS)
        )
        raise WittingError(
            f"{measure(points)}, which is too large for cells of {cell_size:g} m, "
            f"so its scale may be wrong. {SCALE_ADVICE}. "
            f"If the size is right, give cell_size={enough:.3g} or more"
        )


def no_room(points: Array, agent: Agent) -> WittingError:
    """The error for a mesh with no floor to speak of."""
    return WittingError(
        f"{measure(points)}, and has next to no floor with room for an agent of radius "
        f"{agent.agent_radius:g} m and height {agent.agent_height:g} m. "
        "If it is not in metres, give scale=; if its z is up, give up='z'"
    )


def measure(points: Array) -> str:
    x, y, z = (f"{float(f'{length:.3g}'):,g}" for length in np.ptp(points, axis=0))
    return f"the mesh is {x} by {z} m and {y} m high"


def doubt_up(corners: Array) -> list[str]:
    """A warning, if triangles in the engine's axes look like a level that lies on its side."""
    (_, along, upwards), (_, deep, high) = (
        np.abs(normals(corners)[0]).sum(axis=0),
        np.ptp(corners, axis=(0, 1)),
    )
    on_its_side = along > upwards and high > deep
    return ["it is higher than it is deep, with more wall than floor: is up= right?"] * bool(on_its_side)
