"""Reading the triangles of a glTF 2 scene, each where its nodes put it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.space.level.accessors import Asset, refuse_compression
from witting.space.level.fitting import check_count

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_AT_REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


class _Mesh(NamedTuple):
    points: Array
    faces: Array


def read_gltf(data: bytes, folder: Path) -> tuple[Array, Array]:
    """The vertices and triangles of the default scene, as it stands before any animation."""
    try:
        with np.errstate(all="ignore"):
            points, faces = _joined(_placed(Asset(data, folder)))
    except KeyError as error:
        raise WittingError(f"the glTF is damaged: {brief(error.args[0])} is missing or unknown") from None
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError, RecursionError) as error:
        raise WittingError(f"the glTF is damaged, or cut off: {error}") from None
    # A file repeats a vertex for each normal and texture that it has there.
    vertices, numbers = np.unique(points, axis=0, return_inverse=True)
    return vertices, numbers.reshape(-1)[faces]


def _joined(meshes: Iterable[_Mesh]) -> _Mesh:
    points, faces, point_count, face_count = [np.zeros((0, 3))], [np.zeros((0, 3), np.int64)], 0, 0
    for mesh in meshes:
        points.append(mesh.points)
        faces.append(mesh.faces + point_count)
        point_count, face_count = point_count + len(mesh.points), face_count + len(mesh.faces)
        check_count(face_count)
    return _Mesh(np.concatenate(points), np.concatenate(faces))


def _placed(asset: Asset) -> Iterator[_Mesh]:
    """The mesh of each node that shows, in the world's coordinates."""
    nodes = list(_nodes(asset))
    matrices = {index: matrix for index, matrix, _ in nodes}
    plain: dict[int, _Mesh] = {}
    for index, matrix, shows in nodes:
        node = asset.item("nodes", index)
        if not shows or "mesh" not in node:
            continue
        if "skin" in node:
            yield _mesh(asset, node, _joints(asset, node["skin"], matrices))
            continue
        if "weights" in node:
            mesh = _mesh(asset, node)
        else:
            mesh = plain[node["mesh"]] = plain.get(node["mesh"]) or _mesh(asset, node)
        if len(mesh.faces):
            yield _copies(mesh, _product(matrix, _instances(asset, node)))


def _copies(mesh: _Mesh, matrices: Array) -> _Mesh:
    """A copy for each matrix. A mirrored one is wound the other way, so that its floors still face up."""
    check_count(len(mesh.faces) * len(matrices))
    mirrored = np.linalg.det(matrices[:, :3, :3]) < 0
    faces = np.where(mirrored[:, None, None], mesh.faces[:, ::-1], mesh.faces)
    faces += np.arange(len(matrices))[:, None, None] * len(mesh.points)
    return _Mesh(_moved(matrices[:, None], mesh.points).reshape(-1, 3), faces.reshape(-1, 3))


def _nodes(asset: Asset) -> Iterator[tuple[int, Array, bool]]:
    """Each node of the scene, its matrix in the world, and whether it shows. With no scene, all count."""
    if asset.tree.get("scenes"):
        roots = asset.item("scenes", asset.tree.get("scene", 0)).get("nodes", [])
    else:
        nodes = asset.tree.get("nodes", [])
        roots = sorted(set(range(len(nodes))).difference(*(node.get("children", ()) for node in nodes)))
    waiting, met = [(index, np.eye(4)[None], True) for index in roots], set()
    while waiting:
        index, parent, shows = waiting.pop()
        node = asset.item("nodes", index)
        if index in met:
            raise WittingError(f"nodes[{index}] is its own ancestor, or has two parents")
        met.add(index)
        if "matrix" in node:
            own = np.array(node["matrix"], float).reshape(4, 4).T
        else:
            own = _matrices(*(np.array([node.get(key, rest)], float) for key, rest in _AT_REST.items()))
        matrix = _product(parent, own)
        shows = shows and node.get("extensions", {}).get("KHR_node_visibility", {}).get("visible", True)
        yield index, matrix, shows
        waiting += [(child, matrix, shows) for child in node.get("children", ())]


def _instances(asset: Asset, node: Any) -> Array:
    """The matrix of each copy of a node's mesh, within the node."""
    given = node.get("extensions", {}).get("EXT_mesh_gpu_instancing", {}).get("attributes", {})
    return _matrices(
        *(
            asset.array(given[key.upper()], len(rest)) if key.upper() in given else np.array([rest], float)
            for key, rest in _AT_REST.items()
        )
    )


def _matrices(translations: Array, rotations: Array, scales: Array) -> Array:
    """Each scales, then rotates by a quaternion ``(x, y, z, w)``, and then translates."""
    x, y, z, w = rotations.T
    halves = [
        [-y * y - z * z, x * y - z * w, x * z + y * w],
        [x * y + z * w, -x * x - z * z, y * z - x * w],
        [x * z - y * w, y * z + x * w, -x * x - y * y],
    ]
    turns = np.eye(3) + (np.array(halves) * 2 / (x * x + y * y + z * z + w * w)).transpose(2, 0, 1)
    matrices = np.tile(np.eye(4), (max(len(translations), len(rotations), len(scales)), 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = turns * scales[:, None], translations
    return matrices


def _product(left: Array, right: Array) -> Array:
    """``left @ right``, written out so that every platform adds in the same order."""
    total: Array = sum(left[..., :, k, None] * right[..., None, k, :] for k in range(4))  # type: ignore[assignment]
    return total


def _moved(matrices: Array, points: Array) -> Array:
    moved: Array = sum(matrices[..., :3, k] * points[:, k, None] for k in range(3)) + matrices[..., :3, 3]
    return moved


def _joints(asset: Asset, index: Any, matrices: dict[int, Array]) -> Array:
    """What each joint of a skin does to the vertices that follow it."""
    skin = asset.item("skins", index)
    joints = np.concatenate([matrices[joint] for joint in skin["joints"]])
    if "inverseBindMatrices" not in skin:
        return joints
    unbinding = asset.array(skin["inverseBindMatrices"], 16).reshape(-1, 4, 4).transpose(0, 2, 1)
    return _product(joints, unbinding[: len(joints)])


def _mesh(asset: Asset, node: Any, joints: Array | None = None) -> _Mesh:
    """A node's triangles, morphed by its weights and bent by any joints. Points and lines are left out."""
    mesh = asset.item("meshes", node["mesh"])
    weights = node.get("weights", mesh.get("weights", ()))
    return _joined(
        _primitive(asset, each, weights, joints)
        for each in mesh["primitives"]
        if each.get("mode", _TRIANGLES) in (_TRIANGLES, _STRIP, _FAN) and "POSITION" in each["attributes"]
    )


def _primitive(asset: Asset, primitive: Any, weights: Iterable[float], joints: Array | None) -> _Mesh:
    refuse_compression(primitive.get("extensions", ()))
    attributes = primitive["attributes"]
    listed = asset.array(attributes["POSITION"], 3)
    corners = asset.array(primitive["indices"], 1)[:, 0] if "indices" in primitive else np.arange(len(listed))
    # Primitives often share one list of vertices, of which each uses a few.
    used, corners = np.unique(corners.astype(np.int64), return_inverse=True)
    points = listed[used]
    for weight, target in zip(weights, primitive.get("targets", ()), strict=False):
        if weight and "POSITION" in target:
            points += weight * asset.array(target["POSITION"], 3)[used]
    if joints is not None:
        points = sum(_pulls(asset, attributes, used, points, joints), np.zeros_like(points))
    return _Mesh(points, corners[_triples(len(corners), primitive.get("mode", _TRIANGLES))])


def _pulls(asset: Asset, attributes: Any, used: Array, points: Array, joints: Array) -> Iterator[Array]:
    """Where each of their joints would put some vertices, times its weight."""
    for name in attributes:
        if name.startswith("JOINTS_"):
            chosen = asset.array(attributes[name], 4)[used].astype(np.int64)
            weights = asset.array(attributes[name.replace("JOINTS", "WEIGHTS")], 4)[used]
            yield from (weights[:, k, None] * _moved(joints[chosen[:, k]], points) for k in range(4))


def _triples(count: int, mode: int) -> Array:
    """Which of a primitive's corners make each triangle. All are wound alike."""
    if mode == _TRIANGLES:
        return np.arange(count // 3 * 3).reshape(-1, 3)
    step = np.arange(max(count - 2, 0))
    if mode == _FAN:
        return np.column_stack([0 * step, step + 1, step + 2])
    return np.column_stack([step, step + 1 + step % 2, step + 2 - step % 2])
