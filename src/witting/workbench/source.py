"""What a bench shows, and how to start it again."""

import os
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from witting.scenario import Scenario
from witting.space.sources import only_in
from witting.world import saves
from witting.world.recording import Recording
from witting.world.world import World


@dataclass
class Source:
    """A scenario, a recording, or a world that is ``saved`` or else is run by its host."""

    name: str
    scenario: Scenario | None = None
    recording: Recording | None = None
    #: The world at the start. A recording needs none.
    world: World | None = None
    saved: bool = False
    plugins: Any = ()
    #: For an upload, the folder outside which nothing may be read.
    folder: Path | None = None
    #: Gives a world the model that the command named.
    connect: Callable[[World], object] | None = None

    @classmethod
    def open(cls, what: str | Path, plugins: Any = (), folder: Path | None = None, walls: Any = None) -> Self:
        """Read a bundled scenario or a file. ``walls`` names the layer of a map that holds them."""
        source = cls(Path(what).name, plugins=plugins, folder=folder)
        if Recording.is_file(what):
            source.recording = Recording.load(what, plugins)
        elif saves.kind_of(what) or Path(what).suffix.lower() == ".witting":
            source.world, source.saved = World.load(what, plugins), True
        else:
            with source._confined():
                source.scenario = Scenario(what, None if walls is None else {"space.walls": walls})
            source.world = source.build(source.scenario, None)
        return source

    @property
    def hosted(self) -> bool:
        return not (self.scenario or self.recording or self.saved)

    def build(self, scenario: Scenario, seed: int | None) -> World:
        with self._confined():
            return scenario.build(seed, plugins=self.plugins)

    def _confined(self) -> Any:
        return only_in(self.folder) if self.folder else nullcontext()

    def without_folder(self, text: str) -> str:
        return without(self.folder, text) if self.folder else text


def without(folder: Path, text: str) -> str:
    """Text that names uploaded files as the user knows them."""
    return text.replace(f"{folder}{os.sep}", "")
