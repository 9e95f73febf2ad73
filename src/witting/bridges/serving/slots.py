"""Saved games. A message gives only a slot's number, and so can reach no other file."""

import os
from pathlib import Path
from typing import Any

from witting.bridges.serving import protocol
from witting.bridges.serving.protocol import Refusal
from witting.core import checks
from witting.core.errors import WittingError, brief
from witting.world.world import World


class Slots:
    """With no ``folder``, nothing can be saved."""

    def __init__(self, folder: Any, plugins: Any) -> None:
        if folder is not None and not isinstance(folder, str | os.PathLike):
            raise WittingError(f"saves must be the path of a folder, not {brief(folder)}")
        self._folder, self._plugins = None if folder is None else Path(folder).absolute(), plugins
        if self._folder is not None:
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise WittingError(f"cannot keep saves in {folder}: {error.strerror}") from None

    def save(self, world: World, slot: Any) -> None:
        world.save(self._path(slot))

    def load(self, slot: Any) -> World:
        if not (path := self._path(slot)).exists():
            raise Refusal("empty_slot", f"nothing is saved in slot {slot}")
        return World.load(path, self._plugins)

    def _path(self, slot: Any) -> Path:
        if self._folder is None:
            raise WittingError("this bridge keeps no saves; start it with --saves DIR")
        number = checks.whole(protocol.whole(slot, "slot"), "slot", 0, protocol.MOST_SLOTS - 1)
        return self._folder / f"slot{number}.witting"
