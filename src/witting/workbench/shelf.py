"""The worlds that are open, and those that can be: the bundled scenarios, and uploads."""

import base64
import shutil
import tempfile
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any

from witting.core import checks
from witting.core.errors import WittingError, brief, unknown
from witting.scenario import Scenario
from witting.scenario.extending import BUNDLED, SUFFIXES, bundled_names
from witting.space.sources import UnmarkedMapError
from witting.workbench import truth
from witting.workbench.addons import addons_of
from witting.workbench.bench import Bench
from witting.workbench.ground import layout
from witting.workbench.source import Source, without
from witting.world import saves

MOST_OPEN, MOST_FILES, MOST_BYTES = 12, 200, 64 << 20
#: Of several uploads, the one to open is the first by this order that no other names.
_OPENED = (".witting", *SUFFIXES, ".ldtk", ".tmx", ".tmj", ".gltf", ".glb", ".obj", ".map", ".json", ".txt")


@dataclass(frozen=True)
class Upload:
    """A file from the page, with its contents in base 64."""

    name: str
    contents: str


def gallery_names() -> list[str]:
    """The bundled scenarios, in the order of ``order.txt``. The first is what the workbench starts with."""
    listed = (BUNDLED / "order.txt").read_text(encoding="utf-8").split()
    return list(dict.fromkeys([*listed, *bundled_names()]))


def open_bundled(name: str, plugins: Any = ()) -> Source:
    """It goes by its path, so that a file of the same name is never read in its place."""
    if name not in bundled_names():
        raise unknown("scenario", name, bundled_names())
    source = Source.open(BUNDLED / f"{name}.yaml", plugins)
    source.name = name
    return source


class Shelf:
    def __init__(self, source: Source, plugins: Any) -> None:
        self._plugins, self._connect, self._lock = plugins, source.connect, threading.Lock()
        self._benches: dict[str, Bench] = {}
        self._add(source)

    def find(self, bench: Any) -> Bench:
        """The bench with this id, or else the first."""
        with self._lock:
            return self._benches.get(str(bench)) or next(iter(self._benches.values()))

    def _add(self, source: Source) -> str:
        with self._lock:
            if len(self._benches) == MOST_OPEN:
                raise WittingError(f"{MOST_OPEN} worlds are open already; close one first")
            source.connect = self._connect
            bench = Bench(source)
            self._benches[bench.id] = bench
        return bench.id

    def gallery(self) -> dict[str, Any]:
        with self._lock:
            benches = list(self._benches.values())
        opened = [
            {"id": each.id, "name": each.source.name, "ticks": each.run.world.ticks} for each in benches
        ]
        return {"bundled": list(map(_card, gallery_names())), "open": opened, "most_bytes": MOST_BYTES}

    def picture(self, name: str) -> dict[str, Any]:
        """A bundled scenario as it starts. Building it may have to wait for the compiler."""
        return _picture(checks.word(name, "a scenario's name"))

    def open(self, name: str) -> str:
        return self._add(open_bundled(name, self._plugins))

    def upload(self, files: list[Upload], walls: Any = None) -> str:
        """Open the files that the user chose. They are all that the world may be built from."""
        folder = Path(tempfile.mkdtemp(prefix="witting-"))
        try:
            return self._add(Source.open(_chief(_unpack(files, folder)), self._plugins, folder, walls))
        except BaseException as error:
            shutil.rmtree(folder)
            if isinstance(unmarked := error.__context__, UnmarkedMapError):
                raise UnmarkedMapError(without(folder, str(error)), unmarked.layers) from error
            if isinstance(error, WittingError):
                raise WittingError(without(folder, str(error))) from error
            raise

    def close(self, bench: str) -> None:
        with self._lock:
            if len(self._benches) == 1:
                raise WittingError("the last world stays open")
            closed = self._benches.pop(bench, None)
        if closed:
            _put_away(closed)

    def close_all(self) -> None:
        for bench in list(self._benches.values()):
            _put_away(bench)


def _put_away(bench: Bench) -> None:
    bench.close()
    if bench.source.folder:
        shutil.rmtree(bench.source.folder, ignore_errors=True)


@cache
def _card(name: str) -> dict[str, Any]:
    return {"name": name, "description": Scenario(BUNDLED / f"{name}.yaml").description}


@cache
def _picture(name: str) -> dict[str, Any]:
    world = open_bundled(name).world
    assert world
    scenic, count = [addon for addon in addons_of(world) if addon.sceneries], len(world.characters)
    return {part: make(world) for addon in scenic for part, make in addon.sceneries.items()} | {
        "contents": f"{count} character{'s' * (count != 1)}, {_ground(world.space)}",
        "addons": [file for addon in scenic for file in addon.files],
        "layout": layout(world.space),
        "cast": truth.cast_of(world).part,
        "poses": truth.poses(world),
        "doors": truth.doors(world),
    }


def _ground(space: Any) -> str:
    if space.dims == 3:
        return "a level in 3D"
    return f"a {space.width} by {space.height} grid" if space.dims else f"{len(space.names)} places"


def _unpack(files: list[Upload], folder: Path) -> list[Path]:
    if not 0 < len(files) <= MOST_FILES:
        raise WittingError(f"choose from 1 to {MOST_FILES} files")
    paths = []
    for file in files:
        path = folder / PureWindowsPath(file.name).name
        try:
            with path.open("xb") as stream:
                stream.write(base64.b64decode(file.contents, validate=True))
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise WittingError(f"cannot take the file {brief(file.name)}: {cause}") from None
        paths.append(path)
    return paths


def _chief(paths: list[Path]) -> Path:
    """Of files chosen together, the one that the others are there for."""
    ranks = {path: 0 if saves.kind_of(path) else _rank(path) for path in paths}
    best = [path for path in paths if ranks[path] == min(ranks.values())]
    texts = {path: path.read_bytes() for path in best} if len(best) > 1 else {}
    free = [
        path
        for path in best
        if not any(path.name.encode() in text for other, text in texts.items() if other != path)
    ]
    if len(free) != 1:
        names = ", ".join(path.name for path in (free or best)[:5])
        raise WittingError(f"choose one world at a time, with the files that it refers to; these are {names}")
    return free[0]


def _rank(path: Path) -> int:
    return _OPENED.index(path.suffix.lower()) if path.suffix.lower() in _OPENED else len(_OPENED)
