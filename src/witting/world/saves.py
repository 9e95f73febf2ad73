"""The file of a save or a recording, and the digest of a state.

A save is a zip of ``witting.json`` and one ``.npy`` file for each array. A recording has
``recording.json`` instead. Nothing in either is code.
"""

import hashlib
import json
import logging
import os
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from witting.core import checks
from witting.core.columns import State, packed, padded
from witting.core.compile import Array
from witting.core.errors import SaveError, brief
from witting.core.files import replacing
from witting.core.version import VERSION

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


def _checksum(state: State) -> str:
    """Released files hold it, so how it is worked out is part of the format."""
    return digest(state, frozenset())


def _with_arrays(state: State, convert: Callable[[Any], Any], is_array: Callable[[Any], bool]) -> State:
    def converted(value: Any) -> Any:
        if is_array(value):
            return convert(value)
        return _with_arrays(value, convert, is_array) if isinstance(value, dict) else value

    return {key: converted(value) for key, value in state.items()}


def write(state: State, path: Any, kind: str = SAVE) -> None:
    """Write a save or a recording. The file is replaced only once the new one is whole on disk."""
    arrays: list[Array] = []

    def set_aside(array: Array) -> dict[str, int]:
        arrays.append(array)
        return {"$array": len(arrays) - 1}

    plain = _with_arrays(state, set_aside, lambda value: isinstance(value, np.ndarray))
    index = {"format": FORMAT, "witting": VERSION, "checksum": _checksum(state), "state": plain}
    target = Path(os.path.realpath(_path(path, kind)))
    try:
        if target.exists() and not target.is_file():
            raise SaveError(f"cannot save to {path}: it is not a file")
        with (
            replacing(target) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            # Members that are opened carry no date, so one state always gives the same bytes.
            with archive.open(_INDEXES[kind], "w") as member:
                member.write(json.dumps(index).encode())
            for number, array in enumerate(arrays):
                with archive.open(f"{number}.npy", "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, packed(array), allow_pickle=False)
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


def kind_at_start(path: Any) -> str | None:
    """What a file begins as. Unlike ``kind_of``, it knows one that was cut short."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return None
    with open(path, "rb") as file:
        start = file.read(64)
    if not start.startswith(b"PK\x03\x04"):
        return None
    first_member = start[30 : 30 + int.from_bytes(start[26:28], "little")]
    return next((kind for kind, index in _INDEXES.items() if index.encode() == first_member), None)


def check_replaceable(path: Any, kind: str) -> None:
    """Refuse a file with anything to lose but a save, or a recording, of this kind."""
    if not os.path.exists(path) or (os.path.isfile(path) and not os.path.getsize(path)):
        return
    if os.path.isfile(path):
        if not os.access(path, os.R_OK):
            raise SaveError("this would overwrite a file that cannot be read")
        if kind_of(path) == kind:
            with zipfile.ZipFile(path) as archive:
                others = set(archive.namelist()) - {_INDEXES[kind]}
            if all(re.fullmatch(r"[0-9]+\.npy", name) for name in others):
                return
        elif kind_at_start(path) == kind:
            raise SaveError(f"this is a damaged {kind}; delete it, or choose another name")
    raise SaveError(f"this would overwrite a file that is not a {kind}")


def read(path: Any, kind: str = SAVE) -> State:
    """Read a save or a recording, and check that it is whole."""
    try:
        file = _path(path, kind).open("rb")
    except OSError as error:
        raise SaveError(f"cannot read {path}: {error.strerror or error}") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            return _unpacked(archive, _index(archive, path, kind))
    except SaveError:
        raise
    except Exception as error:  # zipfile, zlib, json and NumPy each have several ways to refuse bad bytes.
        raise SaveError(f"{path} is damaged, or is not a Witting {kind}: {error}") from None


def _index(archive: zipfile.ZipFile, path: Any, kind: str) -> Any:
    """The JSON of a file that is of this kind, within the limits, and in a format that can be read."""
    if (other := _kind(archive)) and other != kind:
        raise SaveError(f"{path} is a {other}, not a {kind}; {_OPENERS[other]} opens it")
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    if sum(sizes.values()) > MOST_BYTES or sizes[_INDEXES[kind]] > _MOST_JSON_BYTES:
        raise SaveError(f"{path} is too large: a {kind} may unpack to {MOST_BYTES >> 30} GB")
    index = json.loads(archive.read(_INDEXES[kind]))
    if checks.whole(index["format"], "its format", 1) > FORMAT:
        raise SaveError(
            f"{path} was saved by a newer Witting, in format {brief(index['format'])}; "
            f"this one reads up to {FORMAT}, so upgrade it"
        )
    if kind == RECORDING and index["witting"] != VERSION:
        logging.getLogger("witting").warning(
            "%s was recorded by Witting %s; this is %s, which may rebuild its ticks differently.",
            *(path, brief(index["witting"]), VERSION),
        )
    return index


def _unpacked(archive: zipfile.ZipFile, index: Any) -> State:
    unread = set(archive.namelist())

    def fetch(mark: dict[str, int]) -> Array:
        # One that was read again and again would get round the limit on size.
        if (name := f"{mark['$array']}.npy") not in unread:
            raise ValueError(f"its array {brief(name)} is missing, or is used twice")
        unread.remove(name)
        with archive.open(name) as member:
            return padded(np.lib.format.read_array(member, allow_pickle=False))

    state = _with_arrays(index["state"], fetch, lambda value: isinstance(value, dict) and "$array" in value)
    if _checksum(state) != index["checksum"]:
        raise ValueError("its contents do not match its checksum")
    return state


def _path(path: Any, kind: str) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or not Path(path).name:
        raise SaveError(f"a {kind} needs the path of a file, not {brief(path)}")
    return Path(path)
