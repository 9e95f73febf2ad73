"""Reading the triangles of a glTF 2 scene, each where its nodes put it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.space.level.accessors import Asset, refuse_compression
from witting.space.level.fitting import check_count

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_AT_REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


def read_gltf(data: bytes, folder: Path) -> tuple[Array, Array]:
    """The vertices and triangles of the default scene. Skins, morphs and animations are not applied."""
    try:
        with np.errstate(all="ignore"):
            return _flatten(Asset(data, folder))
    except KeyError as error:
        raise WittingError(f"the glTF is damaged: {brief(error.args[0])} is missing or unknown") from None
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError, RecursionError) as error:
        raise WittingError(f"the glTF is damaged, or cut off: {error}") from None


def _flatten(asset: Asset) -> tuple[Array, Array]:
    version = str(asset.tree["asset"]["version"])
    if not version.startswith("2"):
        raise WittingError(f"this is glTF {brief(version)}, and Witting reads glTF 2")
    meshes: dict[int, Array] = {}
    placed, count = [np.zeros((0, 3))], 0
    for node, matrix in _nodes(asset):
        if "mesh" not in node:
            continue
        if node["mesh"] not in meshes:
            meshes[node["mesh"]] = _corners(asset, asset.item("meshes", node["mesh"]))
        if len(corners := meshes[node["mesh"]]):
            matrices = _product(matrix, _instances(asset, node))
            check_count(count := count + len(corners) // 3 * len(matrices))
            moved = _product(matrices, np.column_stack([corners, np.ones(len(corners))]).T)
            placed.append(moved[:, :3].transpose(0, 2, 1).reshape(-1, 3))
    vertices, triangles = np.unique(np.concatenate(placed), axis=0, return_inverse=True)
    return vertices, triangles.reshape(-1, 3)


def _nodes(asset: Asset) -> Iterator[tuple[Any, Array]]:
    """Each node of the scene, and its matrix in the world. With no scene, all nodes count."""
    if asset.tree.get("scenes"):
        roots = asset.item("scenes", asset.tree.get("scene", 0)).get("nodes", [])
    else:
        nodes = asset.tree.get("nodes", [])
        roots = sorted(set(range(len(nodes))).difference(*(node.get("children", ()) for node in nodes)))
    waiting, met = [(index, np.eye(4)[None]) for index in roots], set()
    while waiting:
        index, parent = waiting.pop()
        node = asset.item("nodes", index)
        if index in met:
            raise WittingError(f"nodes[{index}] is its own ancestor, or has two parents")
        met.add(index)
        if "matrix" in node:
            own = np.array(node["matrix"], float).reshape(4, 4).T
        else:
            own = _matrices(*(np.array([node.get(key, rest)], float) for key, rest in _AT_REST.items()))
        matrix = _product(parent, own)
        yield node, matrix
        waiting += [(child, matrix) for child in node.get("children", ())]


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


def _corners(asset: Asset, mesh: Any) -> Array:
    """Three rows for each triangle of a mesh. Points and lines are left out."""
    parts, count = [np.zeros((0, 3))], 0
    for primitive in mesh["primitives"]:
        mode = primitive.get("mode", _TRIANGLES)
        if mode not in (_TRIANGLES, _STRIP, _FAN) or "POSITION" not in primitive["attributes"]:
            continue
        refuse_compression(primitive)
        corners = asset.array(primitive["attributes"]["POSITION"], 3)
        if "indices" in primitive:
            corners = corners[asset.array(primitive["indices"], 1)[:, 0].astype(np.int64)]
        if mode != _TRIANGLES:
            steps = np.arange(len(corners) - 2)[:, None]
            corners = corners.take((steps * np.array([mode == _STRIP, 1, 1]) + np.arange(3)).ravel(), axis=0)
        parts.append(corners[: len(corners) // 3 * 3])
        check_count(count := count + len(corners) // 3)
    return np.concatenate(parts)
