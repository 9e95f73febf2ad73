"""The container, buffers and arrays of a glTF file. No file is opened but the buffers that it names."""

import json
import re
import struct
from base64 import b64decode
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.space.level.fitting import MOST_BYTES, check_count
from witting.space.sources import read_bytes, referred_to

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}
#: The extensions that a file may require: those that are read, and those that move no triangle.
_UNDERSTOOD = re.compile(
    r"KHR_mesh_quantization|EXT_mesh_gpu_instancing|KHR_node_visibility|GODOT_single_root"
    r"|.*(?:material|technique|shader|texture|image|light|animation|audio|xmp|physics|webgl).*",
    re.IGNORECASE,
)
_MOST_NUMBERS = 1 << 26
_GLB_HEAD = struct.Struct("<4sIII4s")


class Asset:
    """A ``.gltf`` or ``.glb`` file. ``tree`` is its JSON."""

    def __init__(self, data: bytes, folder: Path) -> None:
        if not data.strip():
            raise WittingError("the file is empty")
        text, self._binary = _chunks(data) if b"glTF".startswith(data[:4]) else (data, b"")
        try:
            self.tree = json.loads(text.rstrip(b"\0").decode("utf-8-sig"))
        except json.JSONDecodeError as error:
            raise WittingError(
                f"line {error.lineno}: this is not glTF's JSON, or the file is cut off: {error.msg}"
            ) from None
        except UnicodeDecodeError:
            raise WittingError("this is neither GLB nor UTF-8 text; if it is compressed, unpack it") from None
        self._folder = folder
        self._buffers: dict[int, bytes] = {}
        self._arrays: dict[tuple[int, int], Array] = {}
        self._numbers_read = 0
        _check_needs(self.tree)

    def item(self, kind: str, index: Any) -> Any:
        """An entry in one of the file's lists."""
        items = self.tree.get(kind, [])
        if type(index) is not int or not 0 <= index < len(items):
            raise WittingError(f"the file refers to {kind}[{brief(index)}], which it does not have")
        return items[index]

    def array(self, index: Any, width: int) -> Array:
        """An accessor's values, ``[count, width]``. Do not write to them."""
        if (index, width) not in self._arrays:
            self._arrays[index, width] = self._decoded(index, width)
        return self._arrays[index, width]

    def _decoded(self, index: Any, width: int) -> Array:
        accessor = self.item("accessors", index)
        count, dtype = accessor["count"], np.dtype(_COMPONENTS[accessor["componentType"]])
        if _WIDTHS.get(accessor["type"]) != width:
            raise WittingError(
                f"accessors[{index}] is a {brief(accessor['type'])}, where {width} numbers are needed"
            )
        check_count(count // 3)
        self._numbers_read += max(count, 0) * width
        if self._numbers_read > _MOST_NUMBERS:
            raise WittingError(
                f"the mesh is too large: its accessors may give {_MOST_NUMBERS:,} numbers in all"
            )
        values = np.zeros((count, width))
        if "bufferView" in accessor:
            values[:] = self._read(accessor, dtype, count, width)
        if sparse := accessor.get("sparse"):
            rows = self._read(
                sparse["indices"],
                np.dtype(_COMPONENTS[sparse["indices"]["componentType"]]),
                sparse["count"],
                1,
            )
            values[rows[:, 0]] = self._read(sparse["values"], dtype, sparse["count"], width)
        return np.maximum(values / np.iinfo(dtype).max, -1) if accessor.get("normalized") else values

    def _read(self, part: Any, dtype: np.dtype[Any], count: int, width: int) -> Array:
        view = self.item("bufferViews", part["bufferView"])
        refuse_compression(view.get("extensions", ()))
        start, offset = view.get("byteOffset", 0), part.get("byteOffset", 0)
        data = memoryview(self._buffer(view["buffer"]))[start : start + view["byteLength"]]
        stride = view.get("byteStride") or width * dtype.itemsize
        if min(start, offset, stride) < 0 or offset + (count - 1) * stride + width * dtype.itemsize > len(
            data
        ):
            raise WittingError(
                f"bufferViews[{part['bufferView']}] is too short for what it holds; is the file cut off?"
            )
        return np.ndarray((count, width), dtype, data, offset, (stride, dtype.itemsize))

    def _buffer(self, index: int) -> bytes:
        buffer = self.item("buffers", index)
        if index not in self._buffers:
            data = self._buffers[index] = self._fetch(buffer["uri"]) if "uri" in buffer else self._binary
            if len(data) < buffer["byteLength"]:
                raise WittingError(
                    f"buffers[{index}] is cut off: it has {len(data):,} of {buffer['byteLength']:,} bytes"
                )
        return self._buffers[index]

    def _fetch(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return b64decode(uri.partition(",")[2])
        if re.match(r"[A-Za-z][\w+.-]+:|//|\\\\", uri):
            raise WittingError(f"the buffer {brief(uri)} is not a local file; put it beside the mesh")
        try:
            held = sum(map(len, self._buffers.values()))
            return read_bytes(referred_to(self._folder, unquote(uri)), MOST_BYTES - held)
        except WittingError as error:
            raise WittingError(f"its buffer {brief(uri)}: {error}") from None


def _check_needs(tree: Any) -> None:
    """Refuse a file that says that it cannot be read without something that is not here."""
    version, least = str(tree["asset"]["version"]), str(tree["asset"].get("minVersion", "2.0"))
    if version.partition(".")[0] != "2" or least != "2.0":
        raise WittingError(f"this is glTF {brief(version)}, and Witting reads glTF 2.0")
    required = tree.get("extensionsRequired", ())
    refuse_compression(required)
    for name in required:
        if not _UNDERSTOOD.fullmatch(name):
            raise WittingError(
                f"the file needs {brief(name)}, which Witting does not read; export it without"
            )


def refuse_compression(extensions: Iterable[str]) -> None:
    """Refuse data that one of these extensions has packed."""
    for name in extensions:
        if "compression" in name and "texture" not in name:
            raise WittingError(
                f"the mesh is compressed with {brief(name)}, which Witting does not read; "
                "export it without compression"
            )


def _chunks(data: bytes) -> tuple[bytes, bytes]:
    """A GLB file's JSON, and its binary chunk."""
    if len(data) < _GLB_HEAD.size:
        raise WittingError(f"the file is cut off: it has only {len(data)} bytes")
    _, version, length, text_length, _ = _GLB_HEAD.unpack_from(data)
    if version != 2:
        raise WittingError(f"this is glTF {version}, and Witting reads glTF 2")
    if len(data) < length:
        raise WittingError(f"the file is cut off: it has {len(data):,} of {length:,} bytes")
    end = _GLB_HEAD.size + text_length
    return data[_GLB_HEAD.size : end], data[end + 8 : length]
