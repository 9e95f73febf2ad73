"""Turning a command's WHAT and options into a world."""

import json
import os
import re
import sys
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from witting.core.errors import UserCodeError, WittingError, brief
from witting.scenario import Scenario
from witting.scenario.document import Document
from witting.scenario.keys import USUAL_TICKS
from witting.scenario.loading import CROWD
from witting.world.recording import Recording
from witting.world.world import World


@dataclass(frozen=True)
class Opened:
    """A world, what the user called it, and the scenario that built it; a save has none."""

    name: str
    world: World
    scenario: Scenario | None

    @property
    def ticks(self) -> int:
        """The length of a run, unless the user gives one."""
        return self.scenario.ticks if self.scenario else USUAL_TICKS

    @property
    def title(self) -> str:
        description = self.scenario.description if self.scenario else "a saved world."
        return f"{self.name}: {description}" if description else self.name


def open_world(
    what: str,
    seed: int | None,
    settings: list[str],
    characters: int | None,
    plugin_files: list[Path],
    threads: int | None = None,
) -> Opened:
    plugins = [import_plugin(path) for path in plugin_files]
    if is_save(what):
        for option, value in (("--seed", seed), ("--set", settings or None), ("--characters", characters)):
            if value is not None:
                raise WittingError(f"{option} does not apply to {what}: a save goes on as it was")
        if Recording.is_file(what):
            recording = Recording.load(what, plugins, threads=threads)
            return Opened(what, recording.at(recording.last, inputs=True), None)
        return Opened(what, World.load(what, plugins=plugins, threads=threads), None)
    scenario = Scenario(what, read_overrides(what, settings, characters))
    return Opened(what, scenario.build(seed, plugins=plugins, threads=threads), scenario)


def read_overrides(what: str, settings: list[str], characters: int | None) -> dict[str, Any]:
    """The overrides that ``--set`` and ``--characters`` stand for."""
    overrides = dict(map(_override, settings))
    if characters is not None:
        if not Scenario(what).is_bare_map:
            raise WittingError(
                f"--characters is for a bare map, and {what} has a cast; try --set cast.NAME.count=N"
            )
        overrides[f"cast.{CROWD}.count"] = characters
    return overrides


def is_save(what: str) -> bool:
    """Whether a file is named as a save, or starts as one does."""
    if what.lower().endswith(".witting"):
        return True
    if not os.path.isfile(what) or not os.access(what, os.R_OK):
        return False
    with open(what, "rb") as file:
        return file.read(4) == b"PK\x03\x04"


def assignments(given: list[str] | None, walls: list[str] | None, level: str | None) -> list[str]:
    """The values of ``--set``, with ``--walls`` and ``--level`` as the overrides that they stand for."""
    options = {"walls": walls or None, "level": None if level is None else _typed(level)}
    spelt = {
        key: json.dumps(value, ensure_ascii=False) for key, value in options.items() if value is not None
    }
    return [*(given or []), *(f"space.{key}={text}" for key, text in spelt.items())]


def named(world: World, text: str) -> str | int:
    """The name that a word on the command line stands for, which may be a number."""
    return _typed(text) if text not in world and _typed(text) in world else text


def _typed(text: str) -> str | int:
    return int(text) if re.fullmatch(r"-?[0-9]{1,18}", text) else text


def _override(assignment: str) -> tuple[str, Any]:
    key, equals, text = assignment.partition("=")
    if not equals or not text.strip():
        raise WittingError(f"--set takes KEY=VALUE, as in --set dt=0.5s, not {brief(assignment)}")
    return key.strip(), Document.parse(f"--set {key}", os.fsencode(text)).data


def import_plugin(path: Path) -> ModuleType:
    """Run a Python file as a module. As with a script, it can import the files beside it."""
    if not os.path.isfile(path):
        raise WittingError(f"--plugin {path}: there is no such file")
    module = ModuleType(f"witting_plugin_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    sys.path.append(str(path.resolve().parent))
    try:
        SourceFileLoader(module.__name__, str(path)).exec_module(module)
    except Exception as error:
        raise UserCodeError(f"--plugin {path}: {type(error).__name__}: {error}") from error
    return module
