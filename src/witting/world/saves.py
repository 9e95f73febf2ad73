"""The file of a save or a recording, and the digest of a state.

A save is a zip of ``witting.json`` and one ``.npy`` file for each array. A recording has
``recording.json`` instead. Nothing in either is code.
"""

import hashlib
import json
import os
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from witting.core.columns import State, record
from witting.core.compile import Array
from witting.core.errors import SaveError, brief
from witting.core.files import replacing

FORMAT = 1
#: A save that would unpack to more bytes than this is refused.
MOST_BYTES = 16 << 30
_MOST_JSON_BYTES = 1 << 30
SAVE, RECORDING = "save", "recording"
_INDEXES = {SAVE: "witting.json", RECORDING: "recording.json"}
_OPENERS = {SAVE: "World.load", RECORDING: "Recording.load"}
#: These only spare work, or name code. They are saved, but are no part of what a world is.
_UNDIGESTED = frozenset({"version", "check", "history", "thoughts", "functions", "kinds"})


def digest(state: State, leaving_out: frozenset[str] = _UNDIGESTED) -> str:
    """A hash that is the same for equal states, in any process."""
    hashed = hashlib.sha256()

    def feed(value: Any) -> None:
        if isinstance(value, dict):
            for key in sorted(value):
                if key not in leaving_out:
                    hashed.update(f"<{key}>".encode(errors="surrogatepass"))
                    feed(value[key])
        elif not isinstance(value, np.ndarray):
            hashed.update(json.dumps(value, sort_keys=True).encode())
        elif value.dtype.names:
            feed({name: value[name] for name in value.dtype.names})
        else:
            hashed.update(f"{value.dtype.str}{value.shape}".encode())
            hashed.update(np.ascontiguousarray(value).reshape(-1).view(np.uint8).data)

    feed(state)
    return hashed.hexdigest()[:32]


def _with_arrays(state: State, convert: Callable[[Any], Any], is_array: Callable[[Any], bool]) -> State:
    def converted(value: Any) -> Any:
        if is_array(value):
            return convert(value)
        return _with_arrays(value, convert, is_array) if isinstance(value, dict) else value

    return {key: converted(value) for key, value in state.items()}


def _aligned(array: Array) -> Array:
    """A ``.npy`` file drops the mark that records are aligned, without which kernels would compile anew."""
    if array.dtype.names:
        return array.astype(record(**{name: array.dtype[name] for name in array.dtype.names}))
    return array


def write(state: State, path: Any, kind: str = SAVE) -> None:
    """Write a save or a recording. The file is replaced only once the new one is whole on disk."""
    arrays: list[Array] = []

    def set_aside(array: Array) -> dict[str, int]:
        arrays.append(array)
        return {"$array": len(arrays) - 1}

    plain = _with_arrays(state, set_aside, lambda value: isinstance(value, np.ndarray))
    index = json.dumps({"format": FORMAT, "checksum": digest(state, frozenset()), "state": plain})
    target = Path(os.path.realpath(_path(path, kind)))
    try:
        if target.exists() and not target.is_file():
            raise SaveError(f"cannot save to {path}: it is not a file")
        with (
            replacing(target) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            archive.writestr(_INDEXES[kind], index)
            for number, array in enumerate(arrays):
                with archive.open(f"{number}.npy", "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, array, allow_pickle=False)
    except OSError as error:
        raise SaveError(f"cannot save to {path}: {error.strerror or error}") from error


def kind_of(path: Any) -> str | None:
    """``SAVE``, ``RECORDING``, or ``None`` for anything else. Only the zip's listing is read."""
    if not isinstance(path, str | os.PathLike) or not os.path.isfile(path):
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            return _kind(archive)
    except Exception:  # As in ``read``.
        return None


def _kind(archive: zipfile.ZipFile) -> str | None:
    return next((kind for kind, index in _INDEXES.items() if index in archive.namelist()), None)


def read(path: Any, kind: str = SAVE) -> State:
    """Read a save or a recording, and check that it is whole."""
    try:
        file = _path(path, kind).open("rb")
    except OSError as error:
        raise SaveError(f"cannot read {path}: {error.strerror or error}") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            if (other := _kind(archive)) and other != kind:
                raise SaveError(f"{path} is a {other}, not a {kind}; {_OPENERS[other]} opens it")
            sizes = {member.filename: member.file_size for member in archive.infolist()}
            if sum(sizes.values()) > MOST_BYTES or sizes[_INDEXES[kind]] > _MOST_JSON_BYTES:
                raise SaveError(f"{path} is too large: a {kind} may unpack to {MOST_BYTES >> 30} GB")
            index = json.loads(archive.read(_INDEXES[kind]))
            if index["format"] > FORMAT:
                raise SaveError(
                    f"{path} was saved by a newer Witting, in format {brief(index['format'])}; "
                    f"this one reads up to {FORMAT}, so upgrade it"
                )

            def fetch(mark: dict[str, int]) -> Array:
                with archive.open(f"{mark['$array']}.npy") as member:
                    return _aligned(np.lib.format.read_array(member, allow_pickle=False))

            state = _with_arrays(
                index["state"], fetch, lambda value: isinstance(value, dict) and "$array" in value
            )
            if digest(state, frozenset()) != index["checksum"]:
                raise ValueError("its contents do not match its checksum")
    except SaveError:
        raise
    except Exception as error:  # zipfile, zlib, json and NumPy each have several ways to refuse bad bytes.
        raise SaveError(f"{path} is damaged, or is not a Witting {kind}: {error}") from None
    return state


def _path(path: Any, kind: str) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or not Path(path).name:
        raise SaveError(f"a {kind} needs the path of a file, not {brief(path)}")
    return Path(path)
