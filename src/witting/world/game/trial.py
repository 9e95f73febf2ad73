"""Trying each of a game's actions on a copy of its world."""

from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from witting.core.errors import SettingError, WittingError, unknown
from witting.core.names import Name
from witting.core.nested import Path, groups_in
from witting.core.spelling import check_call
from witting.world.game.settings import Deed, Game, Move, placed
from witting.world.handles import Entity
from witting.world.planning import planned

if TYPE_CHECKING:
    from witting.world.engine import Engine


class _Try(NamedTuple):
    path: Path
    kind: str
    keywords: dict[str, Any]


class Trial:
    """Deeds come in any order, so an action is sound if it works once others, or the script, have been done.

    Nothing leaves the copy until the end, since another action may name it.
    """

    def __init__(self, engine: "Engine", game: Game) -> None:
        self._engine, self._game, self._world = engine, game, engine.world.fork()
        self._spare = (name for number in count() if (name := f"another {number}") not in self._world)
        #: Every name that the world has had, or may come to have.
        self.names: list[Name] = list(engine.common.names.of)
        #: By name, each psyche that an action gives; and those whom an action gives senses.
        self._psyches: dict[Name, list[Any]] = {}
        self._sensing: set[Name] = set()

    def psyches_of(self, name: Name) -> list[Any]:
        """Those that a character has now, or may be given."""
        world = self._engine.world
        return list(filter(None, [name in world and world[name].psyche, *self._psyches.get(name, ())]))

    def may_sense(self, name: Name) -> bool:
        world = self._engine.world
        return name in self._sensing or (name in world and bool(world[name].senses))

    def run(self) -> None:
        tries = self._tries()
        failed = self._settle([each for each in tries if each.kind != "remove"])
        for kind, keywords in planned(self._engine):
            if kind != "remove":
                with suppress(WittingError):
                    self._do(kind, keywords)
                failed = self._settle([each for each, _ in failed])
        removals = {repr(each.keywords): each for each in reversed(tries) if each.kind == "remove"}
        for each, error in failed or self._settle(list(removals.values())):
            raise SettingError(str(error), each.path)

    def _tries(self) -> list[_Try]:
        world, tries = self._world, []
        start = world[self._game.player].position
        for path, deed in groups_in(self._game):
            aim = start if isinstance(deed, Move) and deed.reach is not None else None
            for index, action in enumerate(deed.do if isinstance(deed, Deed) else ()):
                tries += [
                    _Try((*path, "do", index), kind, placed(given, aim, start))
                    for kind, given in action.items()
                ]
        # An add that fails is blamed before whatever names it.
        return sorted(tries, key=lambda each: each.kind != "add")

    def _settle(self, tries: list[_Try]) -> list[tuple[_Try, WittingError]]:
        """Go round the actions until no more of them work, and return the rest."""
        while True:
            failed = []
            for each in tries:
                try:
                    self._do(each.kind, each.keywords)
                except WittingError as error:
                    failed.append((each, error))
            if len(failed) == len(tries):
                return failed
            tries = [each for each, _ in failed]

    def _do(self, kind: str, keywords: dict[str, Any]) -> None:
        world, name = self._world, keywords.get("name")
        if kind not in world.ACTIONS:
            raise unknown("action", kind, world.ACTIONS)
        check_call(getattr(world, kind), kind, (), keywords)
        if kind == "add" and name in world:
            keywords = keywords | {"name": next(self._spare)}
        getattr(world, kind)(**keywords)
        if kind in ("add", "set"):
            self._note(name, world[keywords["name"]])

    def _note(self, name: Any, made: Entity) -> None:
        if name not in self.names:
            self.names.append(name)
        self._psyches.setdefault(name, []).append(made.psyche)
        if made.senses:
            self._sensing.add(name)
