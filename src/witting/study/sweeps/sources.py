"""Hashes of what a sweep's rows were made from, under names that stay the same if its project is moved."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from witting.scenario import Scenario
from witting.scenario.extending import BUNDLED
from witting.study.origins import Moment, Origin

_FILE = "the file "
#: What goes before a path from the bundled scenarios, and from the working folder.
_BUNDLED, _HERE = "(bundled)/", "./"


class Sources:
    """``what`` is the absolute path of the origin's file, if it has one of the user's."""

    def __init__(self, origin: Origin, what: str) -> None:
        self._origin = origin
        self._home = Path(what).parent if os.path.isabs(what) else BUNDLED

    def of_runs(self, functions: Mapping[str, str]) -> dict[str, str | None]:
        """The origin, each file that building has looked for, and the text of each of ``functions``."""
        paths = self._origin.document.files.paths if isinstance(self._origin, Scenario) else ()
        texts = {f"the function {name}": _hashed(text) for name, text in functions.items()}
        return self.again(sorted(_FILE + self._name(path) for path in paths)) | texts

    def again(self, names: Iterable[str]) -> dict[str, str | None]:
        """The origin, and the files among these names, as they are now. One that is missing has no hash."""
        origin = self._origin
        if isinstance(origin, Scenario):
            own = repr(self._portable(origin.document.data))
        else:
            own = origin.digest() if isinstance(origin, Moment) else ", ".join(origin.functions)
        files = {name: self._path(name.removeprefix(_FILE)) for name in names if name.startswith(_FILE)}
        return {"the scenario": _hashed(own)} | {name: _hashed_file(path) for name, path in files.items()}

    def _name(self, path: Path) -> str:
        """A ``..`` is kept, so that a file is named by the way to it that the scenario takes."""
        for prefix, folder in ((_BUNDLED, BUNDLED), ("", self._home)):
            if path.is_relative_to(folder):
                return prefix + path.relative_to(folder).as_posix()
        return _HERE * (not path.is_absolute()) + path.as_posix()

    def _path(self, name: str) -> Path:
        if name.startswith(_BUNDLED):
            return BUNDLED / name.removeprefix(_BUNDLED)
        return Path(name) if name.startswith(_HERE) else self._home / name

    def _portable(self, data: Any) -> Any:
        """Reading a scenario makes some of the paths in it absolute."""
        if isinstance(data, dict):
            return {key: self._portable(each) for key, each in data.items()}
        if isinstance(data, list):
            return [self._portable(each) for each in data]
        return self._name(Path(data)) if isinstance(data, str) and os.path.isabs(data) else data


@contextmanager
def forgetting_unreadable(origin: Origin) -> Iterator[None]:
    """Leave out the files of a build that could read none. No row comes of them, so they may be mended."""
    if not isinstance(origin, Scenario):
        yield
        return
    files = origin.document.files
    made, paths = len(files.made), set(files.paths)
    try:
        yield
    except Exception:
        if len(files.made) == made:
            files.paths = paths
        raise


def differences(before: Mapping[str, str | None], now: Mapping[str, str | None]) -> Iterator[str]:
    """More values may bring more sources, but each that the earlier rows had must be there unchanged."""
    for name, digest in before.items():
        if name not in now:
            yield f"it was made with {name}, and this one is not"
        elif now[name] != digest:
            yield f"{name} is not the same"


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "backslashreplace")).hexdigest()[:16]


def _hashed_file(path: Path) -> str | None:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
