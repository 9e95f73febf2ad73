"""A perception pass in a real level, against NumPy culling with Open3D's ray casts.

Everyone is in the main part of zdm2, and the walkers run at 4 m/s. Witting places them, looks, remembers and
notices who has gone. The peer only looks: it culls all pairs by range and cone in single precision, and casts
a batch of rays to heads, and then to the middles and ankles of those who are still hidden. Both use one
thread. Open3D is in the ``peers`` extra.
"""

import itertools
import sys
from collections.abc import Callable

import numpy as np

import witting as w
from benchmarks.timing import MAPS, Row, side_by_side

GUARDS, TARGETS, RANGE, FOV = 200, 50, 18, 140
EYE, HEIGHTS = 1.6, (1.6, 0.85, 0.1)
TARGET = 2
MESH = MAPS.parent / "levels3d" / "godot" / "zdm2.glb"

Frame = tuple[np.ndarray, np.ndarray]


class Peer:
    def __init__(self, level: w.Level) -> None:
        import open3d

        self.tensor, self.scene = open3d.core.Tensor.from_numpy, open3d.t.geometry.RaycastingScene(nthreads=1)
        self.scene.add_triangles(level.vertices.astype(np.float32), level.triangles.astype(np.uint32))

    def look(self, frame: Frame, first: int) -> int:
        """How many sightings the guards have of everyone from row ``first`` on."""
        feet, angles = frame[0].astype(np.float32), np.radians(frame[1][:GUARDS, None], dtype=np.float32)
        heads = feet + np.float32([0, EYE, 0])
        dx, dy, dz = (heads[None, first:, axis] - heads[:GUARDS, None, axis] for axis in range(3))
        away, along = np.sqrt(dx * dx + dy * dy + dz * dz), dx * np.cos(angles) + dz * np.sin(angles)
        guards, others = np.nonzero(
            (away <= RANGE) & (along > away * np.float32(np.cos(np.radians(FOV / 2))))
        )
        faced = len(guards)
        for height in HEIGHTS:
            starts, ends = heads[guards], feet[first + others] + np.float32([0, height, 0])
            rays = self.tensor(np.hstack([starts, ends - starts]))
            hidden = self.scene.test_occlusions(rays, 0, 1, nthreads=1).numpy()
            guards, others = guards[hidden], others[hidden]
        return faced - len(guards)


def runs(level: w.Level, standing: int) -> list[Frame]:
    """Positions and facings on a run out and back, which can be played in a loop. The first few stand."""
    world, frames = w.World(level, dt=0.05), []
    starts = level.floor[np.random.default_rng(0).choice(level.main_spots, GUARDS + TARGETS)]
    crowd = world.add_many("runner", at=starts, mind=w.Wander(), speed=4)
    for tick in range(200):
        world.step()
        if not tick:
            for name in crowd.names[:standing]:
                world.set(name, mind=None)
        frames.append((crowd.positions, crowd.facings))
    return frames + frames[-2:0:-1]


def watchers(level: w.Level, frames: list[Frame], standing: int) -> Callable[[], None]:
    """A function that takes one tick, in a world whose memories are already full."""
    world, (starts, facings), coming = (
        w.World(level, dt=0.05, move=False, threads=1),
        frames[0],
        itertools.cycle(frames),
    )
    world.add_many(
        "guard", at=starts[:GUARDS], facing=facings[:GUARDS], senses=[w.Sight(range=RANGE, fov=FOV)]
    )
    world.add_many("target", at=starts[GUARDS:], tags=["intruder"])
    moving = world.crowd(world.names[standing:])

    def step() -> None:
        positions, facings = next(coming)
        moving.place(positions[standing:], facings[standing:])
        world.step()

    for _ in frames:
        step()
    return step


def measure(quick: bool = False) -> list[Row]:
    if not MESH.exists():
        return []
    level, rows = w.load_space(MESH, agent_radius=0.6, agent_height=2, climb=0.9), []
    try:
        peer = Peer(level)
    except ImportError as error:
        print(f"levels is left out: {error}. Install the extra witting[peers].", file=sys.stderr)
        return []
    for work, standing, first in (
        ("200 guards at posts, 50 moving targets; the peer looks at targets only", GUARDS, GUARDS),
        ("200 guards at posts, 50 moving targets; both look at everyone", GUARDS, 0),
        ("200 moving guards, 50 moving targets; both look at everyone", 0, 0),
    ):
        frames = runs(level, standing)
        theirs = map(peer.look, itertools.cycle(frames), itertools.repeat(first))
        times = side_by_side([watchers(level, frames, standing), theirs.__next__], 3 if quick else 9, 40)
        rows.append(Row(f"See in zdm2: {work}", "NumPy and Open3D", *times, TARGET))
    return rows
