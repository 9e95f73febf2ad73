"""Reading the faces of a Wavefront OBJ file. Materials, and the files that hold them, are never opened."""

import numpy as np

from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.space.level.fitting import check_count
from witting.space.level.polygons import MOST_CORNERS, triangulate

_CUT = "; is the file cut off?"


def read_obj(data: bytes) -> tuple[Array, Array]:
    """The vertices and triangles. Only ASCII matters, so names and comments may be in any encoding."""
    if b"\0" in data:
        raise WittingError(
            "this is not OBJ text; if it is compressed, unpack it, and if it is UTF-16, save it as UTF-8"
        )
    vertices: list[tuple[float, ...]] = []
    faces: dict[int, list[list[int]]] = {}
    words: list[bytes] = []
    highest, highest_line, triangles = -1, 0, 0
    for number, line in enumerate(data.removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        content = line.partition(b"#")[0].rstrip()
        words += content.removesuffix(b"\\").split()
        if content.endswith(b"\\") and words[:1] in ([b"v"], [b"f"]):
            continue
        if words[:1] == [b"v"]:
            vertices.append(_vertex(words, number))
        elif words[:1] == [b"f"]:
            face = _face(words, len(vertices), number)
            faces.setdefault(len(face), []).append(face)
            check_count(triangles := triangles + len(face) - 2)
            if max(face) > highest:
                highest, highest_line = max(face), number
        elif words[:1] == [b"surf"]:
            raise WittingError(
                f"line {number}: Witting does not read curved surfaces; export them as polygons"
            )
        words = []
    if words:
        raise WittingError(f"the last line is unfinished{_CUT}")
    if not faces:
        found = f"{len(vertices):,} vertices but no faces{_CUT}" if vertices else "no vertices and no faces"
        raise WittingError(f"the mesh is empty: it has {found}")
    if highest >= len(vertices):
        raise WittingError(
            f"line {highest_line}: a face names vertex {highest + 1}, but there are {len(vertices)}{_CUT}"
        )
    points = np.array(vertices)
    return points, np.concatenate([triangulate(points, np.array(faces[count])) for count in sorted(faces)])


def _vertex(words: list[bytes], line: int) -> tuple[float, ...]:
    try:
        point = tuple(map(float, words[1:4]))
    except ValueError:
        point = ()
    if len(point) < 3 or not all(abs(length) < 1e100 for length in point):
        raise WittingError(
            f"line {line}: a vertex needs three finite numbers, not {_shown(words)}{_CUT * (len(words) < 4)}"
        )
    return point


def _face(words: list[bytes], vertices: int, line: int) -> list[int]:
    """A negative index counts back from the last vertex so far."""
    if len(words) > MOST_CORNERS + 1:
        raise WittingError(f"line {line}: a face may have at most {MOST_CORNERS} corners")
    if len(words) < 4 or words[-1].count(b"/") < min(words[1].count(b"/"), words[-2].count(b"/")):
        raise WittingError(
            f"line {line}: a face needs three whole corners or more, not {_shown(words)}{_CUT}"
        )
    try:
        indexes = [int(word.partition(b"/")[0]) for word in words[1:]]
    except ValueError:
        raise WittingError(f"line {line}: a face's corners must be numbers, not {_shown(words)}") from None
    if 0 in indexes or min(indexes) < -vertices:
        raise WittingError(f"line {line}: {_shown(words)} names a vertex that does not exist; the first is 1")
    return [index - 1 if index > 0 else vertices + index for index in indexes]


def _shown(words: list[bytes]) -> str:
    return brief(b" ".join(words).decode(errors="replace"))
