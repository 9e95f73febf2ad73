"""From what is served and what a game sends, to a world."""

import threading
from typing import Any

import numpy as np

from witting.bridges.serving import protocol
from witting.bridges.serving.protocol import Message, Refusal, as_meant
from witting.bridges.serving.slots import Slots
from witting.core import checks
from witting.core.errors import WittingError
from witting.scenario import Scenario
from witting.scenario.cast import with_type
from witting.scenario.document import Document, Keys, ScenarioError, dotted
from witting.scenario.extending import laid_over
from witting.scenario.features import as_written
from witting.scenario.shapes import call, mapping
from witting.space.features import Features
from witting.space.grid import Grid
from witting.space.level.level import Level
from witting.space.sources import no_files
from witting.study.origins import reseeded
from witting.world.world import World

#: The keys of the served scenario that belong to its own map, and so are left out under a game's level.
_OF_THE_MAP = ("space", "features", "cast", "factions", "script", "saga", "game")


class _Sent(Document):
    """A scenario that is partly a message, and so has no lines. Errors give the keys."""

    def error(self, keys: Keys, message: str) -> ScenarioError:
        return ScenarioError(f"{dotted(keys)}: {message}" if keys else message)


class Stock:
    """What is served: a scenario, a saved world, or nothing.

    ``sample`` is the saved world, or one that the scenario has built, and so read all its files for.
    """

    def __init__(
        self,
        scenario: Scenario | None,
        sample: World | None,
        plugins: Any,
        seed: int | None,
        saves: Any = None,
    ) -> None:
        self._scenario, self._sample, self._plugins, self._seed = scenario, sample, plugins, seed
        self._saved = None if scenario else sample
        self.slots = Slots(saves, plugins)
        self._rehearsed: set[type] = set()
        self._lock = threading.Lock()

    def warm_up(self) -> None:
        if self._sample is not None:
            self._prepare(self._sample)

    def _prepare(self, world: World) -> None:
        """So that no frame has to compile."""
        if type(world.space) not in self._rehearsed:
            with self._lock:
                if type(world.space) not in self._rehearsed:
                    world.prepare()
                    self._rehearsed.add(type(world.space))
        world.space.prepare()

    def open(self, level: Any, given: Any, seed: Any, slot: Any) -> tuple[World, Document]:
        """A new world, and the document that has its types."""
        seed = None if seed is None else protocol.whole(seed, "seed")
        document = self._document(given, own_level=level is not None)
        if slot is None and self._saved is None:
            with no_files():
                world = self._build(document, level, self._seed if seed is None else seed)
        elif level is not None:
            raise WittingError("a saved world has its own level, so open takes none")
        elif slot is not None:
            world = reseeded(self.slots.load(slot), seed)
        else:
            assert self._saved is not None
            with self._lock:
                world = reseeded(self._saved.fork(), seed)
        self._prepare(world)
        return world, document

    def _document(self, given: Any, own_level: bool) -> Document:
        """What a game sends, laid over the served scenario."""
        if len(protocol.encode(given)) > protocol.MOST_BYTES:
            raise Refusal("too_large", f"a scenario may have at most {protocol.MOST_BYTES:,} bytes")
        served = self._scenario.document if self._scenario else Document("", {})
        left_out = ("expect", "learning", *(_OF_THE_MAP if own_level else ()))
        kept = {"move": False} | {key: each for key, each in served.data.items() if key not in left_out}
        if own_level and self._sample is not None and isinstance(grid := self._sample.space, Grid):
            # The served types may name these.
            kept["features"] = as_written(Features(points=grid.features.points, paths=grid.features.paths))
        document = _Sent("the scenario", laid_over(kept, as_meant(mapping(given))))
        document.files = served.files
        if given:
            _check_cast(document)
        return document

    def _build(self, document: Document, level: Any, seed: int | None) -> World:
        if level is None and "space" not in document.data:
            raise WittingError("no scenario is being served, so open needs a level")
        space = None if level is None else _read_level(mapping(level))
        if level is not None and space is None:
            document.data["space"] = as_meant(level)
        return Scenario.of(document).build(seed, plugins=self._plugins, space=space)


def _read_level(level: Message) -> Grid | Level | None:
    """A mesh or a grid of arrays. Any other level is a scenario's ``space``."""
    if "vertices" in level or "triangles" in level:
        corners = [_in_threes(level.pop(key, None), key) for key in ("vertices", "triangles")]
        return call(Level, *corners, keywords=level)
    return call(Grid, keywords=level) if "walkable" in level or "transparent" in level else None


def _in_threes(given: Any, what: str) -> Any:
    """Engines keep a mesh in flat lists."""
    values = checks.numbers(given, what)
    if values.ndim == 1 and len(values) % 3:
        raise WittingError(f"{what} must be three numbers for each, and there are {len(values):,}")
    values = values.reshape(-1, 3) if values.ndim == 1 else values
    whole = what == "triangles" and (values == values.round().clip(-1, 2**31)).all()
    return values.astype(np.int64) if whole else values


def _check_cast(document: Document) -> None:
    counts = [with_type(document, keys, entry)[0].get("count", 1) for keys, entry in document.entries("cast")]
    size = sum(max(count, 0) if isinstance(count, int) else protocol.MOST_CAST // 20 for count in counts)
    if size > protocol.MOST_CAST:
        raise Refusal("too_large", f"a cast may number at most {protocol.MOST_CAST:,}")
