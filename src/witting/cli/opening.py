"""Turning a command's WHAT and options into a world."""

import os
import re
import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

import typer

from witting.cli.options import PluginFiles
from witting.core.errors import UserCodeError, WittingError, brief
from witting.scenario import Scenario
from witting.scenario.document import Document
from witting.scenario.keys import USUAL_TICKS
from witting.scenario.loading import CROWD
from witting.study.origins import is_save, load_world, reseeded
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


@dataclass(frozen=True)
class Setup:
    """The options that say how a WHAT is read."""

    assignments: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="KEY=VALUE", help="Replace a value, as in cast.ann.speed=2. May be repeated."
        ),
    ] = None
    characters: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="The crowd on a bare map. Default: to suit its size."),
    ] = None
    walls: Annotated[
        list[str] | None,
        typer.Option(metavar="LAYER", help="The layer of a Tiled or LDtk map with walls. May be repeated."),
    ] = None
    level: Annotated[
        str | None, typer.Option(metavar="NAME", help="The level of an LDtk project. Default: the first.")
    ] = None
    plugin_files: PluginFiles = None

    def open(
        self,
        what: str,
        seed: int | None = None,
        threads: int | None = None,
        under: Mapping[str, Any] | None = None,
    ) -> Opened:
        """``under`` are overrides that the user's are laid over."""
        overrides = {**(under or {}), **self.overrides(what)}
        scenario = None if is_save(what) else Scenario(what, overrides)
        return Opened(what, self._build(what, scenario, seed, threads), scenario)

    def again(self, opened: Opened) -> World:
        """A world as that one began. The plugins are run anew, so that nothing carries over in them."""
        return self._build(opened.name, opened.scenario, opened.world.seed, None)

    def _build(self, what: str, scenario: Scenario | None, seed: int | None, threads: int | None) -> World:
        if scenario is None:
            return reseeded(load_world(what, self.plugins(), threads), seed)
        return scenario.build(seed, plugins=self.plugins(), threads=threads)

    def plugins(self) -> list[ModuleType]:
        return [_import_plugin(path) for path in self.plugin_files or []]

    def command(self, *words: str) -> str:
        """A command for the user to type, with the same plugins."""
        files = [word for path in self.plugin_files or [] for word in ("--plugin", str(path))]
        return shlex.join(["witting", *words, *files])

    def overrides(self, what: str | None) -> dict[str, Any]:
        """What the options stand for, by dotted key. Only a scenario or a map takes any."""
        options = {
            "--set": self.assignments,
            "--characters": self.characters,
            "--walls": self.walls,
            "--level": self.level,
        }
        for option in (option for option, value in options.items() if value is not None):
            if what is None:
                raise WittingError(f"{option} needs a WHAT to apply to")
            if is_save(what):
                raise WittingError(f"{option} does not apply to {what}: a save goes on as it was")
        overrides = dict(map(_override, self.assignments or []))
        if self.walls is not None:
            overrides["space.walls"] = self.walls
        if self.level is not None:
            overrides["space.level"] = _typed(self.level)
        if what is not None and self.characters is not None:
            if not Scenario(what).is_bare_map:
                raise WittingError(
                    f"--characters is for a bare map, and {what} has a cast; try --set cast.NAME.count=N"
                )
            overrides[f"cast.{CROWD}.count"] = self.characters
        return overrides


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


def _import_plugin(path: Path) -> ModuleType:
    """Run a Python file as a module. As with a script, it can import the files beside it."""
    if not os.path.isfile(path):
        raise WittingError(f"--plugin {path}: there is no such file")
    module = ModuleType(f"witting_plugin_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        SourceFileLoader(module.__name__, str(path)).exec_module(module)
    except (Exception, SystemExit) as error:
        raise UserCodeError(f"--plugin {path}: {type(error).__name__}: {error}") from error
    return module
