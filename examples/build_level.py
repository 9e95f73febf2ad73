"""Build the villa of the bundled ``patrol`` from a few simple solids, and write it as an OBJ file.

``python examples/build_level.py [FILE]`` writes ``patrol.obj`` by default. Lengths are in metres: x runs
east, z south and y up. The upper floor has no roof, so that its rooms can be seen from above.
"""

import math
import sys
from pathlib import Path

import witting as w

UPSTAIRS, SLAB, WALL, DOOR_HEIGHT = 3.2, 0.2, 0.3, 2.2
Outline = list[tuple[float, float]]


class Mesh:
    def __init__(self) -> None:
        self.lines, self.count = ["# Made by examples/build_level.py"], 0

    def part(self, name: str) -> None:
        self.lines.append(f"o {name}")

    def solid(self, base: Outline, top: Outline, low: float, high: float) -> None:
        """Join two outlines that go clockwise, seen from above."""
        sides, first = len(base), self.count + 1
        for outline, y in ((base, low), (top, high)):
            self.lines += [
                "v {:g} {:g} {:g}".format(*(round(v, 3) + 0 for v in (x, y, z))) for x, z in outline
            ]
        faces = [list(range(sides)), list(range(2 * sides - 1, sides - 1, -1))]
        faces += [[i, i + sides, (i + 1) % sides + sides, (i + 1) % sides] for i in range(sides)]
        self.lines += ["f " + " ".join(str(first + corner) for corner in face) for face in faces]
        self.count += 2 * sides

    def box(self, x0: float, x1: float, z0: float, z1: float, height: float, y: float = 0) -> None:
        outline = [(x0, z0), (x1, z0), (x1, z1), (x0, z1)]
        self.solid(outline, outline, y, y + height)

    def drum(self, x: float, z: float, radius: float, height: float, y: float = 0, taper: float = 1) -> None:
        angles = [math.tau * (i + 0.5) / 8 for i in range(8)]
        base, top = (
            [(x + r * math.cos(a), z + r * math.sin(a)) for a in angles] for r in (radius, radius * taper)
        )
        self.solid(base, top, y, y + height)

    def wall(self, x: object, z: object, height: float, y: float = 0, doors: tuple[float, ...] = ()) -> None:
        """One of ``x`` and ``z`` is a pair, along which it runs. ``doors`` are the middles of doorways."""
        (start, end), at = (x, z) if isinstance(x, tuple) else (z, x)
        cuts = [start - WALL / 2, *(door + side for door in doors for side in (-0.8, 0.8)), end + WALL / 2]
        for index in range(len(cuts) - 1):
            along, across = cuts[index : index + 2], (at - WALL / 2, at + WALL / 2)
            lift = DOOR_HEIGHT * (index % 2)
            if lift < height:
                self.box(
                    *((*along, *across) if isinstance(x, tuple) else (*across, *along)),
                    height - lift,
                    y + lift,
                )


def grounds(mesh: Mesh) -> None:
    mesh.part("ground")
    mesh.box(-0.5, 36.5, -0.5, 30, 0.4, y=-0.4)
    mesh.part("outer_wall")
    mesh.wall((0, 36), 0, 2.4)
    for x in (0, 36):
        mesh.wall(x, (0, 26), 2.4)
    mesh.wall((0, 36), 26, 2.2, doors=(4, 33))
    for x in (2.9, 5.1, 31.9, 34.1):
        mesh.box(x - 0.3, x + 0.3, 25.7, 26.3, 2.7)


def house(mesh: Mesh) -> None:
    mesh.part("ground_floor")
    storey = UPSTAIRS - SLAB
    mesh.wall((6, 30), 0.3, storey)
    mesh.wall((6, 30), 7, storey, doors=(10, 18, 26))
    for x, door in ((6, 3.5), (14, 5.5), (22, 4.5), (30, 1.8)):
        mesh.wall(x, (0.3, 7), storey, doors=(door,))
    for x in range(6, 31, 4):
        mesh.drum(x, 9.7, 0.28, storey)
    mesh.box(8.5, 11.5, 1.2, 2.2, 0.9)
    mesh.box(16.2, 19.8, 2, 3.2, 0.8)
    for x, z in ((23.2, 1.3), (24.2, 1.3), (28.8, 4.9), (28.8, 5.9)):
        mesh.drum(x, z, 0.45, 1.1)

    mesh.part("upper_floor")
    mesh.box(5.85, 30.15, 0.15, 10.15, SLAB, y=storey)
    mesh.wall((14, 30), 0.3, 2.6, UPSTAIRS)
    mesh.wall((14, 30), 7, 2.6, UPSTAIRS, doors=(16, 28))
    for x, doors in ((14, (2,)), (22, (2,)), (30, ())):
        mesh.wall(x, (0.3, 7), 2.6, UPSTAIRS, doors)
    for x, z in (((6, 30), 10), ((6, 14), 0.3), (6, (0.3, 7.7))):
        mesh.wall(x, z, 1, UPSTAIRS)
    mesh.wall(30, (7, 7.7), 1, UPSTAIRS)
    for x in (17.6, 19.9):
        mesh.box(x - 0.25, x + 0.25, 3.4, 6.85, 2.1, UPSTAIRS)
    mesh.box(25, 27, 2.6, 3.6, 0.8, UPSTAIRS)
    for x in (8, 11):
        mesh.box(x, x + 1.4, 3.6, 5, 1.2, UPSTAIRS)

    mesh.part("stairs")
    mesh.box(3.85, 5.85, 7.85, 10.15, UPSTAIRS)
    mesh.box(30.15, 32.15, 7.85, 10.15, UPSTAIRS)
    mesh.wall((30.3, 32), 10, 1, UPSTAIRS)
    for step in range(1, 16):
        height, run = UPSTAIRS - 0.2 * step, 0.3 * step
        mesh.box(3.85, 5.85, 9.85 + run, 10.15 + run, height)
        mesh.box(30.15, 32.15, 7.85 - run, 8.15 - run, height)


def garden(mesh: Mesh) -> None:
    mesh.part("fountain")
    mesh.drum(18, 18, 1.9, 0.6)
    mesh.drum(18, 18, 0.35, 1.1, y=0.6)
    mesh.drum(18, 18, 0.35, 0.3, y=1.7, taper=2.6)
    mesh.part("hedges")
    for x in (9.5, 21.5):
        for z in (13.6, 21.6):
            mesh.box(x, x + 5, z, z + 0.8, 1.3)
    for x in (9.5, 25.7):
        for z in (14.4, 19.4):
            mesh.box(x, x + 0.8, z, z + 2.2, 1.3)
    mesh.part("cypresses")
    for x, z in (
        (1.3, 1.3),
        (34.9, 1.1),
        (1.3, 12),
        (34.7, 12),
        (12.5, 16),
        (23.5, 16),
        (12.5, 20),
        (23.5, 20),
    ):
        mesh.drum(x, z, 0.45, 0.8, taper=1.4)
        mesh.drum(x, z, 0.63, 2.8, y=0.8, taper=0.1)
    mesh.part("crates")
    for x, z, height in ((4.6, 21.6, 1.2), (5.8, 21.6, 2), (5.8, 22.8, 1.2), (30, 20, 2), (31.2, 20, 1.2)):
        mesh.box(x, x + 1.2, z, z + 1.2, height)


def main() -> None:
    mesh, file = Mesh(), Path(sys.argv[1] if len(sys.argv) > 1 else "patrol.obj")
    for build in (grounds, house, garden):
        build(mesh)
    file.write_text("\n".join(mesh.lines) + "\n", encoding="utf-8", newline="\n")
    print(f"Wrote {file}:", *w.load_space(file).features.reading, sep="\n  ")


if __name__ == "__main__":
    main()
