"""Reading a map's files, and finding the files that one file names."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path, PureWindowsPath

from witting.core.errors import WittingError

_ONLY_IN: ContextVar[Path | None] = ContextVar("only_in", default=None)


class UnmarkedMapError(WittingError):
    """A map in which nothing says where the walls are. ``layers`` are what ``walls=`` could name."""

    def __init__(self, message: str, layers: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.layers = layers


@contextmanager
def only_in(folder: Path) -> Iterator[None]:
    """Look for every file that a scenario or a map names in one folder, by its base name, as for uploads."""
    token = _ONLY_IN.set(folder)
    try:
        yield
    finally:
        _ONLY_IN.reset(token)


def referred_to(folder: Path, reference: str) -> Path:
    """The file that ``reference`` names, when it is written in a file in ``folder``."""
    if (only := _ONLY_IN.get()) is not None:
        return only / PureWindowsPath(reference).name
    return folder / reference.replace("\\", "/")


def read_bytes(file: Path, most: int) -> bytes:
    """A file's content, if it is at most ``most`` bytes."""
    if os.path.exists(file) and not os.path.isfile(file):
        raise WittingError("cannot read the map: it is not a file")
    try:
        with file.open("rb") as stream:
            data = stream.read(min(most, os.fstat(stream.fileno()).st_size) + 1)
    except (OSError, ValueError) as error:
        raise WittingError(f"cannot read the map: {getattr(error, 'strerror', error)}") from None
    if len(data) > most:
        raise WittingError(f"the file is too large: the limit is {most:,} bytes")
    return data
