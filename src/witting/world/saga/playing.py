"""Beginning a saga, and the handle by which it is played."""

import copy
from typing import TYPE_CHECKING, Any

from witting.core.errors import SettingError, WittingError, brief, unknown
from witting.core.nested import check_references, groups_in
from witting.core.spelling import check_call
from witting.explain.memories import WhyBelieves
from witting.world import inner
from witting.world.handles import Entity
from witting.world.saga.director import Director
from witting.world.saga.records import Life, Line, Offer
from witting.world.saga.settings import HERO, Condition, Saga, Step

if TYPE_CHECKING:
    from witting.world.engine import Engine

#: A saga that goes this many steps with no choice and no end is handed back as it stands.
_MOST_STEPS = 20_000


class Play:
    """A saga as its player has it. Reading changes nothing."""

    def __init__(self, director: Director) -> None:
        self._director = director

    def __repr__(self) -> str:
        return f"<Saga {self.settings.title!r}, life {len(self._director.progress.lives)}>"

    @property
    def settings(self) -> Saga:
        return self._director.saga

    @property
    def hero(self) -> Entity | None:
        """Whoever lives the present life."""
        return self._director.hero

    @property
    def over(self) -> bool:
        return self._director.progress.scene is None

    @property
    def choices(self) -> list[Offer]:
        """What the player may do now. With none, the world has steps to take."""
        return list(self._director.progress.offers)

    @property
    def lines(self) -> list[Line]:
        """The last 200 lines of the story."""
        return list(self._director.progress.lines)

    @property
    def passage(self) -> list[Line]:
        """The lines since the last choice."""
        progress = self._director.progress
        return progress.lines[len(progress.lines) - progress.fresh :]

    @property
    def lives(self) -> list[Life]:
        """Every life so far, the present one last."""
        return [*copy.deepcopy(self._director.progress.lives[:-1]), self._director.life_now()]

    def legend(self) -> list[WhyBelieves]:
        """The tales that the teller holds, oldest first, each traced to its event."""
        return self._director.legend()

    def play(self, key: str | None = None) -> list[Line]:
        """Make a choice, if one is given, and step the world until the next. Returns the passage."""
        world = self._director.engine.world
        if key is not None:
            world.choose(key)
        for _ in range(_MOST_STEPS):
            if self.over or self.choices:
                break
            world.step()
        return self.passage


def begin(engine: "Engine", given: Any) -> None:
    if engine.saga:
        raise WittingError("this world already has a saga")
    saga = Saga.of(given)
    _rehearse(engine.world.fork()._engine, saga)
    engine.saga = Director(engine, saga)
    engine.saga.be_born()
    engine.saga.run()


def _rehearse(engine: "Engine", saga: Saga) -> None:
    """Try a saga's names and actions on a copy of the world, so that none fails in mid-play."""
    world, culture, director = engine.world, inner.culture_of(engine), Director(engine, saga)
    inner.check_names(engine, saga, culture)
    for life in range(1, saga.lives + 1):
        if saga.name_of(life) in world or HERO in world:
            raise SettingError(f"the world already has {brief(saga.name_of(life))}, or {HERO!r}", ("names",))
    try:
        director.be_born()
    except WittingError as error:
        raise SettingError(str(error), ("hero",)) from None
    for drive in saga.drives:
        if director.hero and drive not in director.hero.body:
            raise SettingError(f"the drive {drive!r} must be a level of the hero's body", ("drives", drive))
    groups = list(groups_in(saga))
    actions = [((*path, "do", index), each) for path, step in groups if isinstance(step, Step) for index, each in enumerate(step.do)]
    # Where things come and go, what an action names depends on the way that was taken to it.
    settled = not any(name in ("add", "remove") for _, action in actions for name in action)
    if settled:
        check_references(saga, {"name": [HERO, *engine.common.names.of]})
    for path, group in groups:
        for attributes in group.has.values() if isinstance(group, Condition) else ():
            for key in attributes.keys() - engine.common.predicates.names:
                raise SettingError(str(unknown("predicate", key, engine.common.predicates.names)), (*path, "has"))
        if isinstance(group, Step) and group.look is not None and not culture.voices:
            raise SettingError("look needs a culture with voices", (*path, "look"))
    for path, action in actions:
        try:
            _try(director, action, settled)
        except WittingError as error:
            raise SettingError(str(error), path) from None


def _try(director: Director, action: dict[str, dict[str, Any]], settled: bool) -> None:
    world = director.engine.world
    for name, keywords in action.items():
        if name not in world.ACTIONS:
            raise unknown("action", name, world.ACTIONS)
        check_call(getattr(world, name), name, (), keywords)
    if settled:
        director.act(action)
