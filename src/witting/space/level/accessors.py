"""The container, buffers and arrays of a glTF file. No file is opened but the buffers that it names."""

import json
import re
import struct
from base64 import b64decode
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from witting.core.compile import Array
from witting.core.errors import WittingError, brief
from witting.space.level.fitting import MOST_BYTES, check_count
from witting.space.sources import read_bytes, referred_to

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}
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

    def item(self, kind: str, index: Any) -> Any:
        """An entry in one of the file's lists."""
        items = self.tree.get(kind, [])
        if type(index) is not int or not 0 <= index < len(items):
            raise WittingError(f"the file refers to {kind}[{brief(index)}], which it does not have")
        return items[index]

    def array(self, index: Any, width: int) -> Array:
        """An accessor's values, ``[count, width]``."""
        accessor = self.item("accessors", index)
        count, dtype = accessor["count"], np.dtype(_COMPONENTS[accessor["componentType"]])
        if _WIDTHS.get(accessor["type"]) != width:
            raise WittingError(
                f"accessors[{index}] is a {brief(accessor['type'])}, where {width} numbers are needed"
            )
        check_count(count // 3)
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
        refuse_compression(view)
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


def refuse_compression(part: Any) -> None:
    """Refuse a primitive or a buffer view whose data an extension has packed."""
    for name in part.get("extensions", {}):
        if "compression" in name:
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
