"""From a name or a file to a world."""

import os
from collections.abc import Mapping
from copy import copy
from pathlib import Path
from typing import Any, Self

from witting.core.checks import whole
from witting.core.errors import WittingError, brief, unknown
from witting.core.spelling import suggesting
from witting.minds.thinker.settings import Model
from witting.scenario.cast import add_cast
from witting.scenario.document import Document, ScenarioError, dotted
from witting.scenario.expectations import Verdict, read_expectations, run_expectations
from witting.scenario.extending import BUNDLED, SUFFIXES, bundled_names, demo_names, read_extended
from witting.scenario.features import with_features
from witting.scenario.keys import OWN_KEYS, USUAL_TICKS, WORLD_KEYS
from witting.scenario.learning import read_learning
from witting.scenario.merging import overridden
from witting.scenario.points import add_lights
from witting.scenario.script import schedule_script
from witting.scenario.settings import Setting, list_settings
from witting.scenario.shapes import call, mapping
from witting.scenario.shorthand import spelt_out_file
from witting.scenario.spaces import build_space, cell_width, furnish_places
from witting.scenario.writing import dump
from witting.space.sources import keeping
from witting.world.world import World

#: The crowd that a bare map is given.
CROWD = "walker"
#: How many cells that crowd sees, and where that is written.
_CROWD_SEES, _CROWD_RANGE = 8, ("cast", CROWD, "senses", "sight", "range")


@suggesting
def load_scenario(
    name_or_path: str | os.PathLike[str],
    seed: int | None = None,
    *,
    plugins: Any = (),
    overrides: Mapping[str, Any] | None = None,
    model: Model | None = None,
) -> World:
    """Build the world of a bundled scenario, a YAML file or a bare map.

    ``seed`` replaces the scenario's own. ``overrides`` maps dotted paths, such as ``"cast.ann.speed"``,
    to new values. ``plugins`` supplies the minds, senses and acts that the scenario names, and
    ``model`` the language model of its Thinkers, as ``world.use_model`` does.
    """
    world = Scenario(name_or_path, overrides).build(seed, plugins=plugins)
    if model is not None:
        world.use_model(model)
    return world


class Scenario:
    """A scenario as read and overridden, from which any number of worlds can be built."""

    def __init__(
        self, name_or_path: str | os.PathLike[str], overrides: Mapping[str, Any] | None = None
    ) -> None:
        path = _find(name_or_path)
        self.is_bare_map = path.suffix.lower() not in SUFFIXES
        self._folder = Path() if self.is_bare_map else path.parent
        self.document = _crowd_on(path) if self.is_bare_map else read_extended(path)
        self._override(overrides)

    @classmethod
    def of(cls, document: Document) -> Self:
        """A scenario from data that is in no file."""
        scenario = object.__new__(cls)
        scenario.is_bare_map, scenario._folder, scenario.document = False, Path(), document
        scenario._read_outline()
        return scenario

    def with_overrides(self, overrides: Mapping[str, Any]) -> Self:
        """A copy with more values replaced, by dotted path. Their values are checked by ``build``."""
        twin = copy(self)
        twin.document = copy(self.document)
        twin.document.overridden = list(self.document.overridden)
        twin._override(overrides)
        return twin

    def settings(self) -> list[Setting]:
        """Every value that can be overridden, defaults included, with its path and its JSON Schema."""
        return list_settings(self.document)

    def dump(self) -> str:
        """The scenario's own file with the overrides written in, and its comments kept."""
        return dump(self.document)

    def check(self, world: World) -> list[Verdict]:
        """Judge each entry of ``expect``, by running a world that ``build`` has just made."""
        return run_expectations(self.document, world, self.ticks)

    def build(
        self, seed: int | None = None, *, plugins: Any = (), threads: int | None = None, space: Any = None
    ) -> World:
        """A new world at time zero, in its own space or the one given. Files are read only the first time."""
        with keeping(self.document.files):
            return self._build(seed, plugins, threads, space)

    def _build(self, seed: int | None, plugins: Any, threads: int | None, space: Any) -> World:
        document = self.document
        settings = {key: document.data[key] for key in WORLD_KEYS if key in document.data}
        if seed is not None:
            settings["seed"] = seed
        space = build_space(document, self._folder, settings.get("seed", 0)) if space is None else space
        if "features" in document.data:
            space = with_features(document, space)
        with document.blaming(()):
            world = World(space, threads=threads, plugins=plugins, **settings)
        for section, declare in (("predicates", world.predicate), ("channels", world.channel)):
            for keys, keywords in document.entries(section):
                with document.blaming(keys):
                    call(declare, keys[-1], keywords=keywords)
        if "culture" in document.data or "saga" in document.data:
            from witting.scenario import lore
        if "culture" in document.data:
            lore.set_culture(document, world, self._folder)
        furnish_places(document, world)
        add_lights(world)
        add_cast(document, world)
        if "saga" in document.data:
            lore.begin_saga(document, world)
        schedule_script(document, world)
        if "game" in document.data:
            from witting.scenario.game import begin_game

            begin_game(document, world)
        return world

    def _override(self, overrides: Mapping[str, Any] | None) -> None:
        if overrides is not None and not isinstance(overrides, Mapping):
            raise WittingError(f"overrides must map dotted keys to values, not {brief(overrides)}")
        for path, value in (overrides or {}).items():
            try:
                self.document.data, keys = overridden(self.document.data, str(path), value)
            except WittingError as error:
                raise ScenarioError(f"{self.document.source}: override {path}: {error}") from None
            self.document.overridden.append(keys)
        if self.is_bare_map:
            _scale_crowd(self.document)
        self._read_outline()

    def _read_outline(self) -> None:
        document = self.document
        document.data = spelt_out_file(document.data)
        with document.blaming(()):
            if "extends" in mapping(document.data, OWN_KEYS + WORLD_KEYS):
                raise WittingError("extends must be written in the file, and cannot be overridden")
            self.description = str(document.data.get("description") or "").strip()
            self.ticks = whole(document.data.get("ticks", USUAL_TICKS), "ticks", 0)
        for keys, entry in document.entries("types"):
            with document.blaming(keys):
                mapping(entry)
        read_expectations(document)
        if "learning" in document.data:
            read_learning(document)


def _find(name_or_path: str | os.PathLike[str]) -> Path:
    """A file of that name if there is one, or else a bundled scenario."""
    if not isinstance(name_or_path, str | os.PathLike):
        raise WittingError(f"a scenario is given by its name or its path, not {brief(name_or_path)}")
    name = os.fspath(name_or_path)
    if name in (*bundled_names(), *demo_names()) and not os.path.isfile(name):
        return BUNDLED / f"{name}.yaml"
    path = Path(name)
    if os.path.isdir(name):
        raise ScenarioError(f"{name} is a folder; name a scenario or a map in it")
    if not os.path.exists(name):
        if demos := demo_names(path.parent.name) if not path.suffix else None:
            raise unknown("demo", name, demos)
        if path.suffix or path.name != name:
            raise ScenarioError(f"{name}: there is no such file")
        raise unknown("scenario", name, bundled_names(), "There is no file of that name either.")
    return path


def _crowd_on(path: Path) -> Document:
    crowd = {
        "count": "auto",
        "at": "random",
        "senses": {"sight": {"range": _CROWD_SEES}, "hearing": {}},
        "mind": {"wander": {"call_every": 30}},
    }
    description = "A crowd that wanders, sees, hears and remembers."
    return Document(
        str(path), {"description": description, "space": {"file": str(path)}, "cast": {CROWD: crowd}}
    )


def _scale_crowd(document: Document) -> None:
    """Have a bare map's crowd see as many cells whatever their size, unless its range is overridden."""
    if not any(keys == _CROWD_RANGE[: len(keys)] for keys in document.overridden):
        document.data, _ = overridden(document.data, dotted(_CROWD_RANGE), _CROWD_SEES * cell_width(document))
