"""Reading a map's files, and finding the files that one file names."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from witting.core.errors import WittingError, brief

_T = TypeVar("_T")


@dataclass
class Files:
    """What was made of the files that one scenario names, by name and manner, and the ``paths`` looked at."""

    made: dict[tuple[str, str], Any] = field(default_factory=dict)
    paths: set[Path] = field(default_factory=set)


_ONLY_IN: ContextVar[Path | None] = ContextVar("only_in", default=None)
_KEPT: ContextVar[Files | None] = ContextVar("kept", default=None)
_SEALED = ContextVar("sealed", default=False)


class UnmarkedMapError(WittingError):
    """A map in which nothing says where the walls are. ``layers`` are what ``walls=`` could name."""

    def __init__(self, message: str, layers: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.layers = layers


@contextmanager
def _setting(variable: ContextVar[_T], value: _T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def only_in(folder: Path) -> AbstractContextManager[None]:
    """Look for every file that a scenario or a map names in one folder, by its base name, as for uploads."""
    return _setting(_ONLY_IN, folder)


def keeping(files: Files) -> AbstractContextManager[None]:
    """Have ``read_once`` keep what it reads in ``files``."""
    return _setting(_KEPT, files)


def no_files() -> AbstractContextManager[None]:
    """Refuse to look for any file, as for data that came over a socket."""
    return _setting(_SEALED, True)


def referred_to(folder: Path, reference: str) -> Path:
    """The file that ``reference`` names, when it is written in a file in ``folder``."""
    if _SEALED.get():
        raise WittingError(f"a message cannot name a file, such as {brief(reference)}; send its content")
    only = _ONLY_IN.get()
    path = folder / reference.replace("\\", "/") if only is None else only / PureWindowsPath(reference).name
    if files := _KEPT.get():
        files.paths.add(path)
    return path


def read_once(folder: Path, reference: str, reader: Callable[[Path], _T], manner: str) -> _T:
    """What ``reader`` makes of a file that a scenario names, which nothing may then change."""
    made: dict[tuple[str, str], _T] = (_KEPT.get() or Files()).made
    if (reference, manner) not in made:
        made[reference, manner] = reader(referred_to(folder, reference))
    return made[reference, manner]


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
